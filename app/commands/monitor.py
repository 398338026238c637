"""`jkz monitor`."""


def run_monitor(as_json: bool) -> int:
    raise NotImplementedError
