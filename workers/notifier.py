from workers.jobs import Runtime


def notify_forever(process: Runtime) -> None:
    """Not built yet."""
