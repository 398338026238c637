"""A plan's decisions as MADR files, for the pull request."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection

from jkz.digests import digest_of
from jkz.plan.answers import Decision
from jkz.plan.record import PlanRecord
from jkz.render.text import inline

FOLDER = "docs/decisions"
_RECORD = re.compile(rf"{FOLDER}/([0-9]{{1,6}})-([^/]+)\.md")
_MAX_SLUG = 60


def decision_files(record: PlanRecord, issue: int, paths: Collection[str]) -> dict[str, str]:
    """The texts by path, numbered after the records among `paths`, without those that are there already."""
    existing = [found for path in paths if (found := _RECORD.fullmatch(path))]
    last = max((int(found[1]) for found in existing), default=0)
    taken = {found[2] for found in existing}
    new = [(slug, decision) for slug, decision in _named(record.plan.decisions) if slug not in taken]
    return {
        f"{FOLDER}/{number:04}-{slug}.md": _madr(decision, issue)
        for number, (slug, decision) in enumerate(new, last + 1)
    }


def _named(decisions: list[Decision]) -> list[tuple[str, Decision]]:
    slugs = [_slug(decision.title) for decision in decisions]
    counts = Counter(slugs)
    return [
        (slug if counts[slug] == 1 else f"{slug}-{digest_of(decision.title)[:8]}", decision)
        for slug, decision in zip(slugs, decisions, strict=True)
    ]


def _slug(title: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", title).lower() if not unicodedata.combining(c))
    slug = "-".join(re.findall(r"[a-z0-9]+", plain))
    # A name that has lost words could pass for another decision's.
    if slug and len(slug) <= _MAX_SLUG and all(c.isascii() for c in plain if c.isalnum()):
        return slug
    return f"{slug[:_MAX_SLUG].rstrip('-') or 'decision'}-{digest_of(title)[:8]}"


def _madr(decision: Decision, issue: int) -> str:
    options = [decision.chosen, *(other.option for other in decision.alternatives)]
    parts = [
        "---\nstatus: accepted\n---",
        f"# {inline(decision.title)}",
        "## Context and Problem Statement",
        inline(decision.context),
        f"Decided in the plan for issue #{issue}.",
        "## Considered Options",
        "\n".join(f"- {inline(option)}" for option in options),
        "## Decision Outcome",
        f'Chosen option: "{inline(decision.chosen).rstrip(".")}". {inline(decision.reason)}',
    ]
    if decision.consequences:
        parts += ["### Consequences", "\n".join(f"- {inline(text)}" for text in decision.consequences)]
    if decision.alternatives:
        parts.append("## Pros and Cons of the Options")
        parts += (
            f"### {inline(o.option).rstrip('.')}\n\n{inline(o.drawback)}" for o in decision.alternatives
        )
    return "\n\n".join(parts) + "\n"
