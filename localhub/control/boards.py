"""Making a Projects board, and looking at it."""

from flask import Blueprint

from localhub.boards import Board
from localhub.context import world
from localhub.errors import RefusedError
from localhub.fields import body
from localhub.model import Json

routes = Blueprint("boards", __name__)


@routes.post("/boards")
def create_board() -> tuple[Json, int]:
    if world.owner.type != "Organization":
        raise RefusedError(422, "localhub has boards for organizations only")
    fields, number = body(), len(world.boards) + 1
    columns = {f"{world.next_id():08x}": name for name in fields.each("columns", str)}
    world.boards[number] = Board(
        world.next_id(), number, world.owner, fields.text("field") or "Status", columns
    )
    return {"number": number}, 201


@routes.get("/boards/<int:number>/cards")
def list_cards(number: int) -> list[Json]:
    return [
        {"issue": issue.number, "column": card.column} for issue, card in world.board(number).cards.items()
    ]
