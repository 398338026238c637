"""`jkz insights`, `jkz slo` and `jkz cost`."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated

from rich.text import Text
from typer import Option

from app.commands.common import open_server, optional_repository
from app.terminal import MAX_NUMBER, Json, OptionalRepo, print_json, print_table, printable, say
from jkz.core.errors import UsageError
from jkz.core.usage import dollars
from jkz.db.calls import CallFilter, load_bill, load_spend, start_of_day
from jkz.db.insights import load_insights, load_slos
from jkz.db.repositories import repository_names
from jkz.domain.cost import Spend, day_ceiling, total
from jkz.domain.insights.counts import TREND_DAYS, WINDOW_DAYS, Share
from jkz.domain.insights.slos import MIN_RUNS, Slos, Status
from jkz.domain.insights.summary import Agreement, Day, Findings, Insights, RoleStats
from jkz.domain.render.cost import HEADINGS, bill_rows, price
from jkz.domain.subject import Subject

_COLOURS: dict[Status, str] = {"ok": "green", "violation": "red", "no_data": "dim"}


def show_cost(
    repo: OptionalRepo = None,
    number: Annotated[
        int | None,
        Option("--pr", "--issue", metavar="N", min=1, max=MAX_NUMBER, help="One pull request or issue."),
    ] = None,
    days: Annotated[
        int | None, Option(metavar="N", min=1, max=36_500, help="Only the last N days, in UTC.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show what the models have cost, by phase, role and round."""
    if number and not repo:
        raise UsageError("--pr needs the repository: jkz cost OWNER/REPO --pr 12.")
    settings, engine = open_server()
    with engine.connect() as connection:
        repository_id = optional_repository(connection, repo)
        subject = Subject(repository_id, number) if number else None
        lines = load_bill(
            connection, CallFilter(subject, repository_id, start_of_day(days - 1) if days else None)
        )
        today = load_spend(connection, CallFilter(since=start_of_day()))
    if as_json:
        listed = [vars(line) | spend_json(line.spend) for line in lines]
        answer = {
            "lines": [{name: value for name, value in line.items() if name != "spend"} for line in listed],
            "total": spend_json(total(line.spend for line in lines)),
            "today": spend_json(today),
        }
        print_json(answer)
        return
    if lines:
        print_table(HEADINGS, bill_rows(lines))
    else:
        say("No model call is on record for that.")
    ceiling = day_ceiling(settings)
    say(f"Today, in all repositories: {price(today)} of {dollars(ceiling.usd)}.")
    if today.unpriced_tokens:
        say(
            f"That includes {today.unpriced_tokens:,} of {ceiling.unpriced_tokens:,} tokens "
            "at an unknown price. JKZ_PRICES can give their models one."
        )


def spend_json(spend: Spend) -> dict[str, object]:
    """`usd` is null unless every price is known, so that scripts do not take a partial cost for the total."""
    return vars(spend) | {"usd": None if spend.unpriced_tokens else spend.usd, "known_usd": spend.usd}


def show_insights(repo: OptionalRepo = None, as_json: Json = False) -> None:
    """Show how each role does, and what became of findings."""
    _, engine = open_server()
    with engine.connect() as connection:
        insights = load_insights(connection, optional_repository(connection, repo))
    if as_json:
        print_json(_insights_json(insights))
    elif insights.is_empty:
        print(f"Too little data: no model was called and no round finished in the last {WINDOW_DAYS} days.")
    else:
        _show(insights)


def _show(insights: Insights) -> None:
    if insights.roles:
        headings = (f"Last {WINDOW_DAYS} days", "Pass rate", "Calls", "Tokens", "Time", "Time a call", "Cost")
        print_table(headings, map(_role_row, insights.roles))
        print()
    print_table(("Agreement", "Findings confirmed", "Added"), map(_agreement_row, insights.agreements))
    for agreement in insights.groupthink:
        print(f"Warning: {agreement.warning}")
    findings = insights.findings
    print()
    print_table(
        ("Findings", ""),
        [
            ("Fixed by people", _share_text(findings.fixed_share, "findings")),
            ("Fixed by the Doctor", _share_text(findings.doctored_share, "findings")),
            ("Dismissed", _share_text(findings.dismissed_share, "findings")),
            ("Still open", f"{findings.open:,}"),
            ("Refuted by the Inspector", f"{findings.refuted:,}"),
        ],
    )
    print()
    headings = (
        f"Last {TREND_DAYS} days",
        "Reviews passed",
        "Confirmed",
        "Fixed",
        "Dismissed",
        "Tokens",
        "Cost",
    )
    print_table(headings, map(_day_row, insights.trend))


def _role_row(role: RoleStats) -> tuple[str, ...]:
    spend = role.spend
    return (
        role.name,
        _share_text(role.passed, "rounds") if role.passed else "-",
        f"{spend.calls:,}",
        f"{spend.tokens:,}",
        _time(spend.seconds),
        _time(spend.seconds / spend.calls) if spend.calls else "-",
        price(spend),
    )


def _agreement_row(agreement: Agreement) -> tuple[str, ...]:
    return agreement.title, _share_text(agreement.confirmed, "rulings"), f"{agreement.added:,}"


def _day_row(day: Day) -> tuple[str, ...]:
    shares = (day.passed, day.confirmed, day.findings.fixed_share, day.findings.dismissed_share)
    spent = (f"{day.spend.tokens:,}", price(day.spend)) if day.spend.calls else ("-", "-")
    return (
        str(day.day),
        *(f"{each.part:,} of {each.whole:,}" if each.whole else "-" for each in shares),
        *spent,
    )


def _share_text(share: Share, things: str) -> str:
    counted = f"{share.part:,} of {share.whole:,}"
    if share.percent is None:
        return f"too little data ({counted}; needs {share.minimum} {things})"
    return f"{round(share.percent, 1):g}% ({counted})"


def _time(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.1f} h"


def _insights_json(insights: Insights) -> dict[str, object]:
    return {
        "window_days": WINDOW_DAYS,
        "roles": [
            {"role": role.name, "passed": role.passed and _share_json(role.passed)} | spend_json(role.spend)
            for role in insights.roles
        ],
        "agreements": [
            asdict(each) | {"confirmed": _share_json(each.confirmed), "groupthink": each.groupthink}
            for each in insights.agreements
        ],
        "findings": _findings_json(insights.findings),
        "trend": [
            {
                "day": str(day.day),
                "passed": _share_json(day.passed),
                "confirmed": _share_json(day.confirmed),
                "findings": _findings_json(day.findings),
            }
            | spend_json(day.spend)
            for day in insights.trend
        ],
    }


def _share_json(share: Share) -> dict[str, object]:
    return asdict(share) | {"percent": share.percent}


def _findings_json(findings: Findings) -> dict[str, object]:
    return asdict(findings) | {
        "fixed": _share_json(findings.fixed_share),
        "doctored": _share_json(findings.doctored_share),
        "dismissed": _share_json(findings.dismissed_share),
    }


def show_slos(repo: OptionalRepo = None, as_json: Json = False) -> int:
    """Show the four service level objectives, over the last 30 days."""
    settings, engine = open_server()
    with engine.connect() as connection:
        slos = load_slos(connection, settings, optional_repository(connection, repo))
        names = repository_names(connection)
    if as_json:
        print(json.dumps(_slos_json(slos, names), indent=2, default=str))
    else:
        _show_slo(slos, names)
    return 1 if slos.violations else 0


def _slos_json(slos: Slos, names: Mapping[int | None, str]) -> dict[str, object]:
    return {
        "window_days": WINDOW_DAYS,
        "slos": [{"name": slo.name, "status": slo.status} | asdict(slo) for slo in slos.objectives],
        "too_long": [{"repository": names.get(run.repository_id)} | asdict(run) for run in slos.too_long],
        "too_long_count": slos.too_long_count,
    }


def _show_slo(slos: Slos, names: Mapping[int | None, str]) -> None:
    print_table(
        (f"Last {WINDOW_DAYS} days", "Status", "Measured", "Objective", "Runs"),
        (
            (slo.title, Text(slo.status, _COLOURS[slo.status]), slo.measured, slo.objective, f"{slo.runs:,}")
            for slo in slos.objectives
        ),
    )
    if all(slo.value is None for slo in slos.objectives):
        print("\nThere is no run to measure. The label jkz:ready on an issue starts one.")
    if any(slo.has_too_few_runs for slo in slos.objectives):
        print(f"\nA share or an average is a violation only over {MIN_RUNS} runs or more.")
    if slos.too_long:
        print("\nRuns that took too long, not counting their waits for a person:")
    for run in slos.too_long:
        name = printable(Subject(run.repository_id, run.issue).named(names))
        print(f"  {name}: {run.hours:.2f} h{' so far' if run.at_work else ''}")
    if more := slos.too_long_count - len(slos.too_long):
        print(f"  and {more:,} more")
