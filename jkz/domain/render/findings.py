"""A finding in a report, on the diff and as a follow-up issue, and replies to other bots' findings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import dedent
from urllib.parse import quote

from jkz.core.paths import language_of
from jkz.core.roles import QA_ROLES, ROLES
from jkz.core.text import block, clip, code, counted, folded, inline, labelled, short, suggestion
from jkz.domain.review.citations import lines_of
from jkz.domain.review.record import MAX_TEST_CHARS, Closed, Finding, Location, Reproduction, ReviewRecord
from jkz.domain.review.triage import Followup
from jkz.domain.threads import Classified, ThreadsRecord

MAX_TITLE = 250
MAX_PATH = 300
_MAX_LINKED_PATH = 2_000
_MAX_CRITERIA = 20
_MAX_CRITERION = 500
_RULINGS = {
    "FIXED": "Fixed",
    "FALSE_POSITIVE": "False positive",
    "DOWNGRADE": "Downgraded",
    "DISMISSED": "Dismissed",
}
_CITATIONS = {
    "base": "This change removes the quoted lines.",
    "gone": "The lines that it quoted have changed since, but it still applies.",
    "unverified": "**Check this one yourself:** jkz could not find the lines that the model meant.",
}
_CLASSIFICATIONS = {
    "VALID": "valid",
    "FALSE_POSITIVE": "false positive",
    "OUT_OF_SCOPE": "out of scope",
    "ALREADY_FIXED": "already fixed",
}


def role_name(role: str) -> str:
    """Name a role in a sentence. Lens is the one name that takes no article."""
    return "Lens" if role == "lens" else f"the {role.title()}"


def finding_counts(findings: Sequence[Finding], blocking_ids: str = "") -> str:
    """Return a phrase such as "1 blocking finding and 2 non-blocking findings", or nothing."""
    blocking = sum(finding.blocking for finding in findings)
    counts = [counted(blocking, "blocking finding") + blocking_ids] if blocking else []
    if other := len(findings) - blocking:
        counts.append(counted(other, "non-blocking finding"))
    return " and ".join(counts)


def finding_paragraphs(finding: Finding, round_: int, place: str | None, quoted: str) -> list[str]:
    """Return what a review and a plan audit both show of a finding."""
    facts = [
        _weight(finding),
        place and f"At {place}.",
        _origin(finding),
        finding.raised_from and f"It was first rated {finding.raised_from}.",
        _CITATIONS.get(finding.citation),
        f"Open since round {finding.first_round}." if finding.first_round < round_ else None,
    ]
    return [
        f"#### {finding.id}: {inline(finding.title, MAX_TITLE)}",
        " ".join(filter(None, facts)),
        *([quoted] if quoted else []),
        *_explanation(finding),
    ]


def _weight(finding: Finding) -> str:
    severity = finding.severity.capitalize()
    return f"**{severity}, blocking.**" if finding.blocking else f"{severity}, not blocking."


def _origin(finding: Finding) -> str:
    """Say how far the finding can be trusted, without the names of roles."""
    if not finding.by_model:
        return f"Found by the automatic `{finding.source}` check."
    found = "Found by a model"
    if finding.source in QA_ROLES:
        found += f" that {ROLES[finding.source].purpose}"
    if finding.reproduced:
        return f"{found}, and **reproduced** by a test."
    return f"{found}, and confirmed on a second look." if finding.confirmed else f"{found}."


def _explanation(finding: Finding) -> list[str]:
    return [
        labelled("Evidence", finding.evidence),
        labelled("Impact", finding.impact),
        labelled("Fix", finding.recommendation),
    ]


def render_finding(
    finding: Finding, review: ReviewRecord, repository_url: str | None, with_test: bool = True
) -> str:
    quoted = block(dedent(finding.location.quote)) if finding.location and finding.verified else ""
    parts = finding_paragraphs(finding, review.round, _place(finding, review, repository_url), quoted)
    if (replacement := finding.replacement) is not None:
        shown = f"In place of the quoted lines:\n\n{block(dedent(replacement))}"
        parts.append(shown if replacement.strip() else "Delete the quoted lines.")
    if finding.reproduction:
        parts += _reproduction(finding.reproduction, finding.reproduced, with_test)
    return "\n\n".join(parts)


def _reproduction(reproduction: Reproduction, reproduced: bool, with_test: bool) -> Iterator[str]:
    test, output = reproduction.test, reproduction.output
    if reproduced:
        yield f"**Reproduced:** {inline(reproduction.summary)}"
        if reproduction.rerun:
            yield f"**Since then:** {inline(reproduction.rerun.summary)}"
    else:
        yield f"**Not reproduced,** which does not clear it. {inline(reproduction.summary)}"
    if test and not with_test:
        yield "The test is omitted: GitHub limits the size of a comment."
    elif test:
        shown = [code(test.path), block(test.content, language_of(test.path) or "", MAX_TEST_CHARS)]
        if output:
            yield folded("The test and its output", "\n\n".join([*shown, block(output)]))
        else:
            yield folded("The test", "\n\n".join(shown))


def render_line(finding: Finding, review: ReviewRecord, repository_url: str | None) -> str:
    """Render the finding's id, title and location as a list item."""
    place = _place(finding, review, repository_url)
    return f"- {finding.id}: {inline(finding.title, MAX_TITLE)}" + (f" ({place})" if place else "")


def render_closed(closed: Closed, place: str | None = None) -> str:
    """Render a finding that has ended as a list item. `place` is a link to the lines that prove it."""
    removed = ", which this change removes" if closed.location and closed.location.side == "base" else ""
    proof = f" See {place or name_of(closed.location)}{removed}." if closed.location else ""
    title = inline(closed.finding.title, MAX_TITLE).rstrip(".")
    ruling = _RULINGS[closed.ruling] + (f" to {closed.replaced_by}" if closed.replaced_by else "")
    ruling += f" by {code(closed.dismissed_by)}" if closed.dismissed_by else ""
    if closed.argued_by:
        ruling = f"Withdrawn after a reply by {code(closed.argued_by)}"
    rerun = closed.finding.reproduction.rerun if closed.finding.reproduction else None
    seen = f" {inline(rerun.summary)}" if rerun and closed.ruling == "FIXED" else ""
    return f"- **{closed.finding.id}: {ruling}.** {title}.{seen} {inline(closed.reason)}{proof}"


def _place(finding: Finding, review: ReviewRecord, repository_url: str | None) -> str | None:
    """Link to the finding's lines, or to its file if the quote is not there. A made-up path gets no link."""
    if (location := finding.location) is None:
        return None
    if repository_url and finding.verified:
        sha = review.commits.base if finding.citation == "base" else review.commits.head
        return link_to(location, sha, repository_url)
    if repository_url and any(each.path == location.path and each.new_blob for each in review.coverage):
        return link(name_of(location), location.path, review.commits.head, repository_url)
    return name_of(location)


def link_to(location: Location, sha: str, repository_url: str) -> str:
    return link(name_of(location), location.path, sha, repository_url, lines_of(location))


def link(text: str, path: str, sha: str, repository_url: str, lines: Sequence[int] = ()) -> str:
    if len(quote(path)) > _MAX_LINKED_PATH:
        return text
    url = f"{repository_url}/blob/{sha}/{quote(path)}"
    if lines:
        # Without `?plain=1` GitHub renders Markdown, and lines cannot be linked.
        url += "?plain=1" if path.lower().endswith((".md", ".rst")) else ""
        url += f"#L{lines[0]}-L{lines[-1]}" if lines[1:] else f"#L{lines[0]}"
    return f"[{text}]({url})"


def name_of(location: Location) -> str:
    return code(f"{clip(location.path, MAX_PATH)}:{location.line}")


def render_followup(followup: Followup, bullet: str = "-") -> str:
    criteria = "\n".join(
        f"{bullet} {inline(text, _MAX_CRITERION)}" for text in followup.acceptance_criteria[:_MAX_CRITERIA]
    )
    return f"{labelled('Action', followup.recommended_action)}\n\n**Acceptance criteria:**\n\n{criteria}"


def render_issue(
    followup: Followup, finding: Finding, review: ReviewRecord, pull: int | None, repository_url: str | None
) -> str:
    origin = f"the review of #{pull}" if pull else "a local review"
    parts = [
        f"Deferred from {origin} at `{short(review.commits.head)}`.",
        render_followup(followup, "- [ ]"),
        render_finding(finding, review, repository_url),
    ]
    return "\n\n".join(parts)


def render_inline_review(review: ReviewRecord, report_url: str) -> str:
    return (
        f"These comments mark the new findings in `{short(review.commits.head)}`. "
        f"The [report]({report_url}) has the verdict and every finding."
    )


def render_inline(finding: Finding) -> str:
    parts = [
        f"**{finding.id}:** {inline(finding.title, MAX_TITLE)}",
        f"{_weight(finding)} {_origin(finding)}",
        *_explanation(finding),
        suggestion(finding.replacement) if finding.replacement is not None else None,
        "<sub>If this is wrong, someone with write access can reply `/jkz dismiss REASON`.</sub>",
    ]
    return "\n\n".join(filter(None, parts))


def render_classified(entry: Classified, head: str, repository_url: str) -> str:
    label = f"{_CLASSIFICATIONS[entry.classification].capitalize()} at `{short(head)}`"
    parts = [labelled(label, entry.reason)]
    if entry.location:
        parts.append(f"See {link_to(entry.location, head, repository_url)}:")
        parts.append(block(dedent(entry.location.quote)))
    return "\n\n".join(parts)


def render_tally(record: ThreadsRecord, refusals: Sequence[str]) -> str:
    counts: Counter[str] = Counter(entry.classification for entry in record.threads.values())
    tally = ", ".join(f"{counts[name]} {words}" for name, words in _CLASSIFICATIONS.items() if counts[name])
    outcome = "Each has a reply, and only the valid ones are left open."
    if refusals:
        outcome = (
            f"{len(refusals)} could not be answered or resolved. {inline(refusals[0])} "
            "Resolving takes the App's write permission for contents."
        )
    return (
        f"Classified {counted(len(record.threads), 'thread')} at `{short(record.head)}`: {tally}. {outcome}"
    )
