"""Lists and runs the health checks. To add a check, add a line to `CHECKS`, in display order."""

from collections.abc import Sequence

from jkz.core.errors import Probe, SettingsError
from jkz.github.errors import GitHubError
from jkz.observe.checks import Check, SkippedError
from jkz.observe.health import advisories, board, github, machine, models, server, toolchains
from jkz.observe.health.context import CORRECT_IT, HealthContext

CHECKS: tuple[Check[HealthContext, Probe], ...] = (
    Check("settings", server.check_settings),
    Check("database", server.check_database),
    Check("redis", server.check_redis),
    Check("workers", server.check_workers),
    Check("work", server.check_work),
    Check("git", machine.check_git),
    Check("credentials", github.check_credentials),
    Check("secret files", machine.check_modes),
    Check("clock", github.check_clock),
    Check("permissions", github.check_permissions),
    Check("webhook url", github.check_address),
    Check("deliveries", github.check_deliveries),
    Check("board", board.check_board),
    Check("models", models.check_routes),
    Check("sandbox", models.check_sandbox),
    Check("clis", models.check_versions),
    Check("budget", models.check_spending),
    Check("toolchains", toolchains.check_toolchains),
    Check("notifications", server.check_notifications),
    Check("traces", server.check_traces),
    Check("disk", machine.check_disk),
    Check("worktrees", machine.check_worktrees),
    Check("mirrors", machine.check_mirrors),
    Check("model call", models.check_calls, "deep"),
    Check("cli logins", models.check_logins, "deep"),
    Check("validators", machine.check_validators, "deep"),
    Check("dependencies", advisories.check_dependencies, "deep"),
)


def run_checks(
    context: HealthContext, deep: bool, checks: Sequence[Check[HealthContext, Probe]] = CHECKS
) -> list[Probe]:
    probes: list[Probe] = []
    with context.closing:
        for check in checks:
            if deep or check.group != "deep":
                found, error = check.run(context)
                probes += found
                if isinstance(error, SkippedError):
                    probes.append(Probe(check.name, "skipped", str(error)))
                elif error:
                    probes.append(Probe(check.name, "fail", *_explained(error)))
    return probes


def _explained(error: Exception) -> tuple[str, str]:
    """Return a description of the error, and its remedy."""
    if isinstance(error, SettingsError):
        return str(error), CORRECT_IT
    if isinstance(error, GitHubError):
        return str(error), "Try again in a minute. If it stays, see whether GitHub has an outage."
    if isinstance(error, OSError) and error.filename:
        remedy = "Run this as the user that runs jkz, and check that path's owner and mode."
        return f"{error.filename}: {error.strerror}.", remedy
    cause = str(error).partition("\n")[0][:300]
    remedy = "Fix any other failure first. If this one stays, report it as a fault in jkz."
    return f"The check itself failed with {type(error).__name__}: {cause}", remedy
