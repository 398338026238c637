import pytest

from jkz.agents.steps.review import run_review
from jkz.core.settings import load_settings
from jkz.domain.config import parse_config
from jkz.domain.jobs import ReviewInput
from jkz.domain.review.history import History
from jkz.git.checkout import Checkout
from jkz.git.masked import MaskedCheckout
from jkz.git.syntax import SPARE_PARSERS
from jkz.llm.ask import Agents
from jkz.llm.backend import LocalRecorder
from tests.support.answers import BUGGY, CART
from tests.support.plans import model_names
from tests.support.repo import Repo


class Journal:
    def __init__(self):
        self.results = {}

    def note(self, role, activity):
        pass

    def heartbeat(self):
        pass

    def transcribe(self, role, message, answer, call_id, tool_calls):
        pass

    def load_step_result(self, key):
        return self.results.get(key)

    def save_step_result(self, key, role, result):
        self.results[key] = result


class Change:
    """A branch with the buggy cart on it, reviewed round after round."""

    def __init__(self, folder, model, buggy_branch):
        original, self.base, self.head = buggy_branch
        self.repo = original.copy_to(folder / "repo")
        self.journal, self.reviews = Journal(), []
        self._variables = {"JKZ_HOME": str(folder / "home")} | model.env() | model_names()

    def commit(self, files):
        self.head = self.repo.commit(files)

    def restart(self, base_files, head_files):
        """Put another change on a base that has moved on."""
        self.repo.git("reset", "--hard", self.base)
        self.base = self.repo.commit(base_files)
        self.commit(head_files)

    @property
    def checkout(self):
        return Checkout(self.repo.path / ".git", self.base, self.head)

    @property
    def masked(self):
        return MaskedCheckout(self.checkout)

    def agents(self, **variables):
        settings = load_settings(self._variables | variables)
        return Agents(settings, self.journal, LocalRecorder(settings), (self.head,))

    def review(
        self,
        config="",
        body="",
        findings_only=False,
        title="Add a total",
        issues=(),
        by_writer=False,
        inputs=(),
        sandbox_config=None,
        **variables,
    ):
        history = History.after(self.reviews[-1]) if self.reviews else History()
        inputs = ReviewInput(
            title=title,
            body=body,
            issues=issues,
            by_writer=by_writer,
            config=parse_config(config),
            history=history.findings_only() if findings_only else history,
            **dict(inputs),
        )
        self.reviews.append(run_review(inputs, self.masked, self.agents(**variables), sandbox_config))
        return self.reviews[-1]


@pytest.fixture(scope="module", autouse=True)
def _spare_parser():
    """Keep the parser's process from one review to the next, as a worker does."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SPARE_PARSERS, "limit", 1)
        yield
    SPARE_PARSERS.stop_if_idle(0)


@pytest.fixture(scope="session")
def buggy_branch(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("buggy-branch"))
    base = repo.commit({"old.py": "check(user)\nrun()\n", "notes.txt": "nothing\n"})
    return repo, base, repo.commit({CART: BUGGY, "old.py": "run()\n"})


@pytest.fixture
def change(tmp_path, model, buggy_branch):
    return Change(tmp_path, model, buggy_branch)
