"""Reading the parts that GraphQL answers have in common. Any node may be null."""

from typing import Any


def nodes_of(connection: Any) -> list[Any]:
    return [node for node in (connection or {}).get("nodes") or () if node]


def person_of(account: Any) -> str | None:
    return str(account["login"]) if account and account["__typename"] != "Bot" else None


def login_of(account: Any) -> str | None:
    """GraphQL leaves the suffix off a bot's login, which a person could then register."""
    return person_of(account) or (f"{account['login']}[bot]" if account else None)


def is_by(node: Any, bot_id: int) -> bool:
    return bool((node["author"] or {}).get("databaseId") == bot_id)
