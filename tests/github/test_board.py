import pytest

from jkz.core.settings import load_settings
from jkz.domain.github import Repository
from jkz.github.board import move_card
from jkz.github.client import GitHub
from jkz.github.credentials import load_credentials
from jkz.github.errors import RefusedError, RetryError
from tests.support import specs
from tests.support.hub import Hub
from tests.support.processes import free_port

PHASES = (
    "ready",
    "planning",
    "building",
    "reviewing",
    "fixing",
    "qa",
    "blocked",
    "approved",
    None,
    "stopped",
)


@pytest.fixture(scope="module")
def hub():
    with Hub(f"http://127.0.0.1:{free_port()}/webhook") as running:
        running.drop_deliveries()
        yield running


@pytest.fixture
def move(hub, tmp_path):
    """Moves a new issue's card, and returns its column."""
    hub.allow_boards()
    number = hub.open_issue()

    def move(board, phase):
        move_card(connect(hub, tmp_path), hub.issue(number)["node_id"], board, phase)
        [(issue, column)] = hub.cards(board).items()
        assert issue == number
        return column

    return move


def connect(hub, home):
    github = GitHub(load_credentials(load_settings(hub.env | {"JKZ_HOME": str(home)})))
    *_, installation = github.session(None).pages("/app/installations")
    return github.repository(Repository(hub.ask("GET", "")["id"], installation["id"], hub.repo))


@pytest.mark.parametrize(
    ("columns", "visited"),
    [
        (["Todo", "In Progress", "Done"], [0, 1, 1, 1, 1, 1, 1, 1, 2, 0]),
        (["Backlog", "Ready", "In progress", "In review", "Done"], [1, 2, 2, 3, 2, 3, 3, 3, 4, 0]),
        (
            ["📋 Backlog", "🏗 In progress", "👀 In review", "⛔️ Blocked", "✅ Done"],
            [0, 1, 1, 2, 1, 2, 3, 2, 4, 0],
        ),
        (
            ["To do", "In Progress", "🔨 JKZ: Building", "jkz:qa", ":tada: Done"],
            [0, 1, 2, 1, 1, 3, 3, 1, 4, 0],
        ),
    ],
)
def test_a_card_goes_to_its_phases_column_or_else_the_usual_one(hub, move, columns, visited):
    board = hub.create_board(columns)
    assert [move(board, phase) for phase in PHASES] == [columns[index] for index in visited]


def test_a_blocked_issue_is_added_even_without_a_column(hub, move):
    assert move(hub.create_board(), "blocked") is None


def test_a_missing_project_field_or_column_is_named_with_its_remedy(hub, move):
    with pytest.raises(RefusedError, match=r"cannot find project 99 of acme.*JKZ_PROJECT_NUMBER"):
        move(99, "ready")
    with pytest.raises(RefusedError, match=r"no single-select field named Status.*Add one"):
        move(hub.create_board(field="Stage"), "ready")
    with pytest.raises(RefusedError, match='Add one named "building" or "In Progress"'):
        move(hub.create_board(["Open", "Shut"]), "building")


def test_a_missing_permission_is_named_with_its_remedy(hub, move):
    board = hub.create_board()
    hub.allow_boards("read")
    with pytest.raises(RefusedError, match=r"may not change.*write access to Projects"):
        move(board, "ready")
    hub.grant_permissions({"issues": "write"}, [])
    with pytest.raises(RefusedError, match=r"may not read.*write access to Projects"):
        move(board, "ready")


def test_a_lost_answer_can_be_retried_without_a_second_card(hub, move):
    board = hub.create_board()
    hub.fault(operation="AddCard", status=502, after=True)
    with pytest.raises(RetryError):
        move(board, "ready")
    assert move(board, "ready") == "Todo"


def test_a_users_repository_has_no_board(tmp_path):
    with Hub(f"http://127.0.0.1:{free_port()}/webhook") as hub:
        hub.install("admin")
        hub.repo = hub.ask("POST", "transfer", "admin", {"new_owner": "admin"})["full_name"]
        with pytest.raises(RefusedError, match=r"admin is a user.*unset JKZ_PROJECT_NUMBER"):
            move_card(connect(hub, tmp_path), hub.issue(hub.open_issue())["node_id"], 1, "ready")


@pytest.mark.full
def test_the_calls_conform_to_githubs_spec(hub, move):
    hub.clear_calls()
    move(hub.create_board(), "ready")
    assert specs.violations(hub.calls()) == []
