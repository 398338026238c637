"""Reviews of a pull request, without inline comments."""

from flask import Blueprint, Response

from localhub import events
from localhub.context import caller, world
from localhub.errors import RefusedError, invalid, not_found
from localhub.fields import body
from localhub.model import Json, Review, Role, now
from localhub.rest.listing import page
from localhub.shapes import pulls as shapes

routes = Blueprint("reviews", __name__)

STATES = {"APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED", "COMMENT": "COMMENTED"}


@routes.post("/pulls/<int:number>/reviews")
def create_review(number: int) -> Json:
    by, pull, fields = caller.may_write("pull_requests"), world.pull(number), body()
    event = fields.choice("event", STATES)
    if by is pull.author and event in ("APPROVE", "REQUEST_CHANGES"):
        verb = "approve" if event == "APPROVE" else "request changes on"
        raise RefusedError(422, "Unprocessable Entity", errors=[f"Can not {verb} your own pull request"])
    if fields.objects("comments"):
        raise invalid("comments", "localhub does not serve inline comments")
    text = fields.need_text("body") if event in ("REQUEST_CHANGES", "COMMENT") else fields.text("body")
    commit = fields.text("commit_id") or pull.head_sha
    if world.git.resolve(commit) != commit:
        raise invalid("commit_id", "The commit is not part of the pull request")
    review = Review(
        id=world.next_id(),
        author=by,
        state=STATES[event] if event else "PENDING",
        body=text or "",
        commit=commit,
        submitted_at=now() if event else None,
    )
    pull.reviews.append(review)
    if event:
        pull.touch()
        events.review(world, "submitted", pull, review, by)
    return shapes.review(world, pull, review)


@routes.get("/pulls/<int:number>/reviews")
def list_reviews(number: int) -> Response:
    caller.may_read("pull_requests")
    pull = world.pull(number)
    visible = [review for review in pull.reviews if review.is_visible_to(caller.account)]
    return page(visible, lambda review: shapes.review(world, pull, review))


@routes.put("/pulls/<int:number>/reviews/<int:review_id>/dismissals")
def dismiss_review(number: int, review_id: int) -> Json:
    by, pull = caller.may_write("pull_requests", Role.WRITE), world.pull(number)
    review = next((review for review in pull.reviews if review.id == review_id), None)
    if review is None:
        raise not_found()
    body().need_text("message")
    if review.state not in ("APPROVED", "CHANGES_REQUESTED"):
        reason = f"Can not dismiss a {review.state.lower()} pull request review"
        raise RefusedError(422, "Unprocessable Entity", errors=[reason])
    review.state = "DISMISSED"
    pull.touch()
    events.review(world, "dismissed", pull, review, by)
    return shapes.review(world, pull, review)
