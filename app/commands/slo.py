"""`jkz slo`."""


def show_slos(repo: str | None, as_json: bool) -> int:
    raise NotImplementedError
