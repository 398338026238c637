"""The opaque ids that name an object in both REST and GraphQL."""

import base64


def node_id(prefix: str, key: int | str) -> str:
    return f"{prefix}_{base64.urlsafe_b64encode(str(key).encode()).decode().rstrip('=')}"


def database_id(prefix: str, node: str) -> int | None:
    """The number inside a node id of this kind."""
    kind, _, encoded = node.partition("_")
    try:
        return int(base64.urlsafe_b64decode(encoded + "==")) if kind == prefix else None
    except ValueError:
        return None
