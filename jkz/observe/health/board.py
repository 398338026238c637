"""The health check of the Projects board that JKZ_PROJECT_NUMBER names."""

from collections.abc import Iterator

from jkz.core.errors import Probe
from jkz.domain.github import Repository
from jkz.github.board import phases_without_column
from jkz.github.client import Scope, Session
from jkz.github.errors import RefusedError
from jkz.observe.health.context import HealthContext
from jkz.observe.health.github import Holder


def check_board(context: HealthContext) -> Iterator[Probe]:
    """Each account has its own board of that number, which is reached through any of its repositories."""
    if not (number := context.settings.project_number):
        return
    for installation in context.app_session.pages("/app/installations"):
        # The check of permissions reports a suspension.
        if installation.get("suspended_at"):
            continue
        session = context.github.session(Scope(installation["id"], read_only="metadata"))
        if first := next(session.pages("/installation/repositories", key="repositories"), None):
            repository = Repository(first["id"], installation["id"], first["full_name"])
            yield _probe(context.github.repository(repository), installation, number)


def _probe(session: Session, installation: Holder, number: int) -> Probe:
    name = f"board {session.variables['owner']}"
    try:
        phases = phases_without_column(session, number)
    except RefusedError as error:
        return Probe(name, "fail", str(error), "Correct that, or unset JKZ_PROJECT_NUMBER.")
    if installation["permissions"].get("organization_projects") not in ("write", "admin"):
        remedy = "Give the App write access to the organization's Projects, and have an owner accept that."
        return Probe(name, "fail", f"The App can read project {number}, but cannot move its cards.", remedy)
    if phases:
        detail = f"Project {number} has no column for these phases: {', '.join(phases)}."
        return Probe(name, "warn", detail, "Add options with those names to its Status field.")
    return Probe(name, "ok", f"Cards can be moved on project {number}.")
