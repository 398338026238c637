"""Typed access to a request's JSON body and query, refusing what does not fit."""

import json
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any, TypeVar

from flask import request

from localhub.errors import RefusedError, invalid
from localhub.model import timestamp

T = TypeVar("T")

MAX_TITLE = 256
MAX_BODY = 65_536


class Fields:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values

    def get(self, name: str, kind: type[T]) -> T | None:
        value = self.values.get(name)
        # Not isinstance, to which True is an integer.
        if value is not None and type(value) is not kind:
            raise invalid(name, f"{name} has the wrong type")
        return value

    def need(self, name: str, kind: type[T]) -> T:
        value = self.get(name, kind)
        if value is None:
            raise invalid(name, f"{name} wasn't supplied")
        return value

    def text(self, name: str, limit: int = MAX_BODY) -> str | None:
        value = self.get(name, str)
        if value is not None and len(value) > limit:
            raise invalid(name, f"{name} is too long (maximum is {limit} characters)")
        return value

    def need_text(self, name: str, limit: int = MAX_BODY) -> str:
        value = self.text(name, limit)
        if value is None or not value.strip():
            raise invalid(name, f"{name} cannot be blank")
        return value

    def choice(self, name: str, options: Collection[str]) -> str | None:
        value = self.get(name, str)
        if value is not None and value not in options:
            raise invalid(name, f"{name} must be one of {', '.join(options)}")
        return value

    def need_choice(self, name: str, options: Collection[str]) -> str:
        return self.choice(name, options) or self.need(name, str)

    def moment(self, name: str) -> str | None:
        value = self.get(name, str)
        if value is None:
            return None
        try:
            parsed = datetime.fromisoformat(value)
            return timestamp(parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC))
        except (OverflowError, ValueError):
            raise invalid(name, f"{name} is not an ISO 8601 time") from None

    def seconds(self, name: str, least: int = 0, most: int = 3600) -> float:
        value = self.values.get(name, 0)
        if type(value) not in (int, float) or not least <= value <= most:
            raise invalid(name, f"{name} must be between {least} and {most}")
        return float(value)

    def each(self, name: str, kind: type[T], limit: int | None = None) -> list[T]:
        items = self.get(name, list) or []
        if any(type(item) is not kind for item in items):
            raise invalid(name, f"{name} has an item of the wrong type")
        if limit is not None and len(items) > limit:
            raise invalid(name, f"No more than {limit} items are allowed")
        return items

    def objects(self, name: str, limit: int | None = None) -> list["Fields"]:
        return [Fields(item) for item in self.each(name, dict, limit)]

    def object(self, name: str) -> "Fields":
        return Fields(self.get(name, dict) or {})


def request_json() -> Any:
    """The body, whatever its content type says, as on GitHub."""
    try:
        return json.loads(request.get_data() or b"null")
    except ValueError:
        raise RefusedError(400, "Problems parsing JSON") from None


def body() -> Fields:
    values = request_json()
    if values is not None and not isinstance(values, dict):
        raise RefusedError(400, "Body should be a JSON object")
    return Fields(values or {})


def query() -> Fields:
    return Fields(request.args.to_dict())
