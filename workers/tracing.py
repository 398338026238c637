from workers.jobs import Runtime


def trace_forever(process: Runtime) -> None:
    """Not built yet."""
