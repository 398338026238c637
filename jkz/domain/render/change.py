"""The Builder's or the Doctor's work: its summary, and the diff that waits for approval."""

import re
from collections.abc import Iterator
from functools import lru_cache

from jkz.core.text import block, code, folded, inline, labelled, pack, prose, short, utf16_length
from jkz.domain.change import ChangeRecord, Verification
from jkz.domain.cost import Spend
from jkz.domain.render.cost import price

MAX_CHARACTERS = 50_000

_MAX_ITEMS = 10
_MAX_ITEM = 500
_MAX_OUTPUT = 1_900
_MAX_PATCH = 30_000
# The size of one page of a diff, in UTF-16 units. It leaves room in the comment for the model's summary.
_PAGE = 40_000
# A longer line is wrapped, so that nothing hides beyond the right edge of the page.
_WIDTH = 200
_WRAPPED = "\N{RIGHTWARDS ARROW WITH HOOK}"


def ask_for_update(pull: int | None) -> str:
    """Return the next step for a run whose branch is behind on a workflow file."""
    branch = f"the branch of #{pull}" if pull else "the run's branch"
    return f"Update {branch} from the default branch. Then someone with write access comments `/jkz resume`."


def render_change(record: ChangeRecord) -> str:
    room = _MAX_PATCH
    while utf16_length(text := "\n\n".join(_parts(record, room))) > MAX_CHARACTERS:
        room = room * 3 // 4
    return text


def _parts(record: ChangeRecord, room: int) -> Iterator[str]:
    if record.fate not in ("pushed", "held"):
        reasons = (record.reason or "").split("\n")
        why = f"\n\n{_items(reasons)}" if reasons[1:] else f" {inline(reasons[0])}"
        yield f"**Nothing was pushed.**{why}"
    yield prose(record.summary)
    if record.deviations:
        yield f"**Deviations:**\n\n{_items([*record.deviations])}"
    yield from map(inline, record.notes)
    if record.root_cause:
        yield labelled("Root cause", f"{record.root_cause.replace('_', ' ')}.")
    if record.verification:
        yield from _verification(record.verification)
    elif record.fate in ("pushed", "held"):
        yield "**Verification:** none, since `pipeline.verify` is not set."
    if record.repetition:
        yield f"**Loop guard:** {inline(record.repetition)}"
    if record.patch and record.fate in ("refused", "overtaken", "blocked"):
        yield folded("The patch that was not pushed", _patch(record.patch, room))
    for role, usage in record.usage.items():
        spend, model = Spend.of(usage), code(record.models.get(role, "")[:200])
        cost = f"{price(spend)}, for {spend.tokens:,} tokens"
        yield f"<sub>{inline(role.title())}: {model}. Cost: {cost}.</sub>"


def _items(texts: list[str]) -> str:
    more = [f"- And {len(texts) - _MAX_ITEMS:,} more."] if len(texts) > _MAX_ITEMS else []
    return "\n".join([*(f"- {inline(text, _MAX_ITEM)}" for text in texts[:_MAX_ITEMS]), *more])


def _verification(verification: Verification) -> Iterator[str]:
    if verification.status == "not run":
        yield f"**Verification:** `pipeline.verify` was not run. {inline(verification.detail)}"
        return
    yield f"**Verification:** `pipeline.verify` {verification.status}."
    if verification.detail.strip():
        yield folded("The end of its output", block(verification.detail[-_MAX_OUTPUT:]))


def _patch(patch: str, room: int) -> str:
    shown = block(patch[:room], "diff", room)
    return shown + ("\n\nThe rest is left out." if len(patch) > room else "")


def render_diff(role: str, change: ChangeRecord) -> list[str]:
    """Return the comments that show a held diff. They are never edited, so they record what was approved."""
    name, pages = short(change.commit or ""), _pages(change.patch)
    texts = []
    for number, page in enumerate(pages, 1):
        parts = [f"## jkz diff `{name}`" + (f", part {number} of {len(pages)}" if pages[1:] else "")]
        if number == 1:
            parts += [
                f"The {role} worked from text by someone who is not known to have write access. A push would "
                "run this code in your CI, with its secrets, so read the diff itself, not only the summary.",
                render_change(change),
            ]
        parts.append(page)
        if number == len(pages):
            parts.append(
                "**Next:** jkz pushes this only if someone with write access comments "
                f"`/jkz approve diff {name}`. That approves no merge. `/jkz reject REASON` turns it down."
            )
        texts.append("\n\n".join(parts))
    return texts


@lru_cache(maxsize=8)
def _pages(diff: str) -> tuple[str, ...]:
    return tuple(map(_fenced, pack(_wrapped(diff), _PAGE, lambda line: utf16_length(line) + 2)))


def _wrapped(diff: str) -> Iterator[str]:
    for line in diff.removesuffix("\n").split("\n"):
        yield line[:_WIDTH]
        yield from (f"{line[0]}{_WRAPPED}{line[at : at + _WIDTH]}" for at in range(_WIDTH, len(line), _WIDTH))


def _fenced(lines: list[str]) -> str:
    """Fence a diff like `block` does, but without clipping or trimming it."""
    fence = "`" * max([3, *(len(run) + 1 for line in lines for run in re.findall("`+", line))])
    return "\n".join(f" {line}" for line in (f"{fence}diff", *lines, fence))
