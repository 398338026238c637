"""The page for confirming an approval or override. It needs the passphrase, but no sign-in."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.pages.guards import check_csrf, site
from jkz.admin.passphrase import VoidRequestError, WrongPassphraseError, confirm
from jkz.core.settings import CONFIRM_PATH
from jkz.db.gate import StoredRequest, find_request, has_lapsed
from jkz.db.secrets import ThrottledError

pages = Blueprint("confirm", __name__)
_IN_THE_SHELL = "Meanwhile, `jkz gate approve` still works on jkz's machine."


@pages.get(f"{CONFIRM_PATH}<token>")
def show(token: str) -> ResponseReturnValue:
    return _page(_find(token))


@pages.post(f"{CONFIRM_PATH}<token>")
def submit(token: str) -> ResponseReturnValue:
    stored = _find(token)
    check_csrf()
    if not stored.confirmed:
        if not (passphrase := request.form.get("passphrase", "")).strip():
            # An empty field does not count against the limit on attempts.
            return _page(stored, "Type the passphrase."), 400
        try:
            confirm(site().engine, token, passphrase, "page")
        except WrongPassphraseError as error:
            return _page(stored, str(error)), 403
        except ThrottledError as error:
            return _page(stored, f"{error} {_IN_THE_SHELL}"), 429, {"Retry-After": str(error.seconds)}
        site().queues.wake("control", [stored.subject])
    return redirect(request.path, 303)


@pages.errorhandler(VoidRequestError)
def _void(error: VoidRequestError) -> ResponseReturnValue:
    page = render_template("problem.html", title="Nothing to confirm", reason=str(error), on_github=error.url)
    return page, 404


def _find(token: str) -> StoredRequest:
    with site().engine.connect() as connection:
        # PostgreSQL raises on a NUL.
        stored = find_request(connection, token) if token.isprintable() else None
        if stored is None or has_lapsed(connection, stored):
            raise VoidRequestError(stored.request.url if stored else None)
    return stored


def _page(stored: StoredRequest, error: str | None = None) -> str:
    return render_template("confirm.html", pending=stored.request, confirmed=stored.confirmed, error=error)
