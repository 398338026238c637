import pytest
from hypothesis import settings

from tests.support.answers import play_along
from tests.support.model import ScriptedModel
from tests.support.postgres import postgres_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=10_000, derandomize=False, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--specs", action="store_true", help="check every scenario's calls against GitHub's specs"
    )


@pytest.fixture(scope="session")
def new_postgres():
    with postgres_server() as new_database:
        yield new_database


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.full)])
def database_settings(request):
    """The settings for an empty database of each kind."""
    if request.param == "sqlite":
        return {}
    return {"JKZ_DATABASE_URL": request.getfixturevalue("new_postgres")()}


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        play_along(scripted)
        yield scripted
