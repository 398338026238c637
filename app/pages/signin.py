"""The admin token: typed in, in a link, or as a bearer token."""

import re

from flask import Blueprint, current_app, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from app.pages.guards import check_csrf, is_same

pages = Blueprint("signin", __name__)
pages.before_request(check_csrf)
# A path on this site. To a browser, two slashes or a backslash start another site's address.
_OWN_PATH = re.compile(r"/(?!/)[A-Za-z0-9/?=&%._~-]*")
_WRONG = "That is not the admin token."


def require_admin() -> ResponseReturnValue | None:
    """Runs before every page that is not for everyone."""
    if request.method == "GET" and "token" in request.args:
        # The redirect takes the token out of the address bar.
        return _sign_in(request.args["token"], request.path)
    sent = request.authorization
    if sent and sent.type == "bearer" and _is_token(sent.token or ""):
        # No browser adds this header by itself, so the request was not forged.
        return None
    if not session.get("admin"):
        return _form(request.full_path.rstrip("?") if request.method == "GET" else "/")
    check_csrf()
    return None


@pages.route("/signin", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    if request.method == "POST":
        return _sign_in(request.form.get("token", ""), request.form.get("next", "/"))
    return render_template("signin.html", next="/")


@pages.post("/signout")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for(".sign_in"), 303)


def _sign_in(token: str, then: str) -> ResponseReturnValue:
    if not _is_token(token.strip()):
        return _form(then, _WRONG)
    if not session.get("admin"):
        # Someone else may have planted the cookie, and so know its form token.
        session.clear()
    session["admin"] = session.permanent = True
    return redirect(then if _OWN_PATH.fullmatch(then) else "/", 303)


def _is_token(given: str) -> bool:
    return is_same(given, current_app.config["ADMIN_TOKEN"])


def _form(then: str, error: str | None = None) -> ResponseReturnValue:
    return render_template("signin.html", next=then, error=error), 401, {"WWW-Authenticate": "Bearer"}
