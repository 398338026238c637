"""A page, with the headers that keep other people's text in it harmless."""

import secrets
from typing import Any

from flask import Response, render_template

from localhub.context import world
from localhub.web.markdown import render

POLICY = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"


def page(template: str, *, status: int = 200, has_form: bool = False, **values: Any) -> Response:
    nonce = secrets.token_urlsafe()
    text = render_template(template, repo=world.repo, markdown=render, nonce=nonce, **values)
    # Browsers apply form-action to the redirect that follows too, and that leads to the App.
    forms = "" if has_form else "; form-action 'none'"
    headers = {
        "Content-Security-Policy": f"{POLICY}{forms}; style-src 'nonce-{nonce}'",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(text.encode(errors="replace"), status, headers)
