"""`jkz notify`."""


def send_test(as_json: bool) -> int:
    raise NotImplementedError
