"""Refusals, worded as GitHub words them."""

from typing import Any


class RefusedError(Exception):
    def __init__(
        self,
        status: int,
        message: str,
        *,
        errors: list[Any] | None = None,
        headers: dict[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.message = message
        self.errors = errors
        self.headers = headers or {}

    def body(self) -> dict[str, Any]:
        details = {"errors": self.errors} if self.errors else {}
        return {"message": self.message, **details, "status": str(self.status)}


def not_found() -> RefusedError:
    return RefusedError(404, "Not Found")


def invalid(field: str, message: str) -> RefusedError:
    return RefusedError(
        422, "Validation Failed", errors=[{"field": field, "code": "invalid", "message": message}]
    )
