from workers.jobs import Runtime


def monitor_forever(process: Runtime) -> None:
    """Not built yet."""
