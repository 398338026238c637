"""Puts the routes together."""

from typing import NoReturn

from flask import Blueprint, Flask

from localhub import control, gateway, smart_http
from localhub.errors import RefusedError, not_found
from localhub.graph import endpoint
from localhub.model import Role
from localhub.rest import (
    apps,
    checks,
    comments,
    forks,
    issues,
    labels,
    pulls,
    repository,
    review_comments,
    reviews,
)
from localhub.traffic import Traffic
from localhub.web import pages
from localhub.world import NAME, REPO, World

_unknown = Blueprint("unknown", __name__)


@_unknown.route("/<path:_path>", methods=["GET", "POST", "PUT", "PATCH", "DELETE"])
def unknown_route(_path: str) -> NoReturn:
    """A view rather than an error handler, so that a call to a wrong route is logged too."""
    raise not_found()


def create_app(world: World) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions.update(world=world, traffic=Traffic())
    app.register_error_handler(RefusedError, gateway.refusal)

    modules = (checks, comments, issues, labels, pulls, repository, review_comments, reviews)
    in_repo = [module.routes for module in modules]
    if not world.enterprise:
        in_repo.append(comments.pin_routes)
    api = {
        **dict.fromkeys(in_repo, f"{world.api_prefix}/repos/{REPO}"),
        apps.routes: world.api_prefix,
        forks.routes: world.api_prefix,
        endpoint.routes: "/api" if world.enterprise else "",
        _unknown: "",
    }
    others = {
        control.buttons: "/_localhub",
        control.switches: "/_localhub",
        smart_http.routes: f"/<owner>/{NAME}.git",
        pages.routes: "",
    }
    for blueprint, prefix in (api | others).items():
        app.register_blueprint(blueprint, url_prefix=prefix)

    roles = {control.buttons: Role.NONE, control.switches: Role.ADMIN}
    for name, view in app.view_functions.items():
        blueprint = app.blueprints[name.partition(".")[0]]
        if blueprint in api:
            app.view_functions[name] = gateway.api(view)
        elif blueprint in roles:
            app.view_functions[name] = gateway.control(view, roles[blueprint])
    return app
