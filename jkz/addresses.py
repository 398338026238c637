"""Where people reach jkz's pages."""

from jkz.settings import Settings


def reachable_url(settings: Settings) -> str:
    """Without JKZ_PUBLIC_URL, links work on the server's own machine."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"
