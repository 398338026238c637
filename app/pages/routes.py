"""Registers the pages on the Flask app, with their guards and error handlers."""

from datetime import timedelta

import structlog
from flask import Blueprint, Flask
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.exceptions import HTTPException, InternalServerError, ServiceUnavailable

from app.pages import confirm, dashboard, filters, insights, run, setup, signin, viewers
from app.pages.guards import EXTENSION, Cookies, Site, add_headers, csrf_token, limit_form
from app.pages.problems import error_page
from app.pages.signin import is_unguessable
from jkz.admin.setup.tokens import cookie_key, generated_token, link_key
from jkz.core.errors import SettingsError

log = structlog.get_logger()
# Every page that is registered on this blueprint needs the admin token, unless `viewers.PAGES` lists it.
_admin = Blueprint("admin", __name__)
_admin.before_request(signin.require_sign_in)
for _part in (dashboard.pages, run.pages, insights.pages, setup.registration, setup.pages):
    _admin.register_blueprint(_part)

_pages = Blueprint("pages", __name__, template_folder="templates", static_folder="static")
_pages.before_request(limit_form)
_pages.after_request(add_headers)
_pages.add_app_template_global(csrf_token)
_pages.add_app_template_test(viewers.is_for_viewers, "for_viewers")
_pages.add_app_template_filter(viewers.visible_error)
for _child in (_admin, signin.pages, confirm.pages):
    _pages.register_blueprint(_child)


def add_pages(app: Flask, site: Site) -> None:
    token = site.live.settings().admin_token or generated_token(site.engine)[0]
    if not is_unguessable(token):
        log.warning("JKZ_ADMIN_TOKEN could be guessed; use the output of `openssl rand -hex 32`")
    app.extensions[EXTENSION] = site
    app.session_interface = Cookies()
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(filters.FILTERS)
    app.jinja_env.globals.update(filters.GLOBALS)
    app.config.update(
        ADMIN_TOKEN=token,
        LINK_KEY=link_key(site.engine, token),
        SECRET_KEY=cookie_key(site.engine, token),
        SESSION_COOKIE_NAME="jkz_session",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(hours=12),
        SESSION_REFRESH_EACH_REQUEST=False,
    )
    app.register_blueprint(_pages)


@_pages.errorhandler(HTTPException)
def _error_page(error: HTTPException) -> ResponseReturnValue:
    return error_page(error)


@_pages.errorhandler(SQLAlchemyError)
def _no_database(error: SQLAlchemyError) -> ResponseReturnValue:
    log.error("page not served", reason=str(error).partition("\n")[0])
    return _error_page(ServiceUnavailable("The database is unavailable. Try again in a moment."))


@_admin.errorhandler(SettingsError)
def _wrong_setting(error: SettingsError) -> ResponseReturnValue:
    return _error_page(InternalServerError(str(error)))
