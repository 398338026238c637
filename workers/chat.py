from workers.jobs import Runtime


def chat_forever(process: Runtime) -> None:
    """Not built yet."""
