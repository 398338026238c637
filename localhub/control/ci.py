"""Check runs from another App, as a repository's own CI reports them."""

from flask import Blueprint

from localhub import events
from localhub.activity import checks
from localhub.context import world
from localhub.fields import body
from localhub.model import Json, now
from localhub.registration import CI_APP_ID, CI_APP_SLUG
from localhub.rest.checks import CONCLUSIONS, annotations_in
from localhub.shapes import checks as shapes

routes = Blueprint("ci", __name__)


@routes.post("/ci")
def report() -> Json:
    fields, by = body(), world.bot(f"{CI_APP_SLUG}[bot]")
    sha, name = fields.need_text("sha"), fields.need_text("name")
    conclusion = fields.choice("conclusion", CONCLUSIONS)
    output = [fields.text(part) or None for part in ("title", "summary", "text")]
    annotations = annotations_in(fields)
    draft = checks.draft_run(world, CI_APP_ID, sha, name)
    run = next((each for each in draft.suite.latest() if each.name == name), draft)
    # A completed run cannot be reopened, so running again makes a new one.
    if run.conclusion and not conclusion:
        run = draft
    run.status, run.completed_at = ("completed", now()) if conclusion else ("in_progress", None)
    run.conclusion, run.annotations = conclusion, annotations
    run.title, run.summary, run.text = output
    if run is draft:
        checks.publish(world, run, by)
    elif conclusion:
        events.check_run(world, "completed", run, by)
    return shapes.check_run(world, run)
