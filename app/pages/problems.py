"""The error pages. Each says in plain words what happened, and links to what to do next."""

from urllib.parse import quote

from flask import Response, current_app, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from app.pages.guards import add_headers

# Programs call these, so their errors stay JSON.
_FOR_PROGRAMS = ("/webhook", "/healthz", "/readyz")
_TITLES = {
    400: "That did not work",
    403: "That is not allowed",
    404: "There is no such page",
    405: "There is no such page",
    413: "That is too much text",
    500: "Something went wrong",
    502: "GitHub did not answer",
    503: "jkz is not ready",
}
# These replace Werkzeug's own descriptions.
_REASONS = {
    404: "Check the address. What it led to may have been removed.",
    405: "This address belongs to a button, or takes no form.",
    413: "The form holds more than jkz accepts. Shorten what you typed.",
    500: "jkz could not show this page. Its log says why.",
}


def error_page(error: HTTPException) -> Response:
    status, is_post = error.code or 500, request.method == "POST"
    is_stock = error.description == type(error).description
    page = render_template(
        "problem.html",
        title="The form was not accepted" if is_post and status == 403 else _TITLES.get(status, error.name),
        reason=_REASONS.get(status, error.description) if is_stock else error.description,
        # Reloading would only send the same form again.
        again=quote(request.path) if is_post and _is_page(request.path) else None,
    )
    return make_response(page, status)


def answer_unknown_address() -> ResponseReturnValue | None:
    """Answer a request that matches no route, which the pages' own handlers never see."""
    error = request.routing_exception
    if not isinstance(error, NotFound | MethodNotAllowed) or request.path in _FOR_PROGRAMS:
        return None
    if request.method == "GET" and _is_page(path := request.path.rstrip("/")):
        query = quote(request.query_string, safe="%&=+")
        return add_headers(make_response(redirect(f"{quote(path)}?{query}".rstrip("?"))))
    return add_headers(error_page(error))


def _is_page(path: str) -> bool:
    return current_app.url_map.bind("").test(path, "GET")
