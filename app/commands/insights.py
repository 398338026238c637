"""`jkz insights`."""


def show_insights(repo: str | None, as_json: bool) -> None:
    raise NotImplementedError
