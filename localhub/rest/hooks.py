"""The App's webhook: its settings, and its deliveries."""

from flask import Blueprint, Response

from localhub.context import caller, world
from localhub.deliveries import Delivery
from localhub.errors import not_found
from localhub.fields import query
from localhub.model import Json
from localhub.rest.listing import page_after

routes = Blueprint("hooks", __name__)


@routes.get("/app/hook/config")
def get_config() -> Json:
    caller.as_app()
    url = world.app.manifest.webhook_url
    if url is None:
        raise not_found()
    return {"url": url, "content_type": "json", "secret": "********", "insecure_ssl": "0"}


@routes.get("/app/hook/deliveries")
def list_deliveries() -> Response:
    caller.as_app()
    wanted = query().choice("status", ("success", "failure"))
    codes = {None: range(600), "success": range(200, 400), "failure": range(400, 600)}[wanted]
    ended = (each for each in reversed(world.deliveries.attempts) if each.state != "pending")
    return page_after("cursor", {each.id: each for each in ended if (each.status or 0) in codes}, _delivery)


@routes.post("/app/hook/deliveries/<int:delivery_id>/attempts")
def redeliver(delivery_id: int) -> tuple[Json, int]:
    caller.as_app()
    deliveries = world.deliveries
    attempt = next((each for each in deliveries.attempts if each.id == delivery_id), None)
    if attempt is None:
        raise not_found()
    deliveries.redeliver(world.app, attempt.guid, drop=deliveries.dropping)
    return {}, 202


def _delivery(record: Delivery) -> Json:
    failure = f"Invalid HTTP Response: {record.status}" if record.status else "failed to connect to host"
    return {
        "id": record.id,
        "guid": record.guid,
        "delivered_at": record.created_at,
        "redelivery": record.redelivery,
        "duration": record.duration,
        "status": "OK" if record.state == "delivered" else failure,
        "status_code": record.status or 0,
        "event": record.event,
        "action": record.action,
        "installation_id": record.payload["installation"]["id"],
        "repository_id": record.payload.get("repository", {}).get("id"),
        "throttled_at": None,
    }
