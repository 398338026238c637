"""Whether each pull request ended as its story says, from what GitHub shows."""

import re
from collections import Counter
from dataclasses import dataclass


@dataclass
class Shown:
    # The newest check run of each commit, in the order of the pushes.
    gates: list
    comments: list
    reviews: list
    threads: list
    followups: list
    issue_comments: list


def read_shown(hub, played, issues):
    return Shown(
        [hub.check(sha) for sha in played.shas],
        hub.comments(played.number),
        hub.reviews(played.number),
        hub.threads(played.number),
        [issue for issue in issues if _marker(issue).startswith(f"follow-up:{played.number}:")],
        hub.comments(played.issue) if played.issue else [],
    )


def wrong_endings(played, shown):
    if played.stuck:
        return [f"{played}: stuck {played.stuck}"]
    checks = (_gates, _reports, _replies, _followups, _threads)
    return [f"{played}: {problem}" for check in checks for problem in check(played, shown)]


def strays(played, issues, pulls):
    """Such as a duplicate that jkz closed again, or the revert of a merge that it took for a bypass."""
    known = {number for each in played for number in (each.number, each.issue)}
    return [
        f"#{each['number']} is in no story: {each['title']}"
        for each in (*issues, *pulls)
        if each["number"] not in known and not _marker(each).startswith("follow-up:")
    ]


def _gates(played, shown):
    *earlier, head = shown.gates
    if not played.story.ending.is_shown_by(head):
        yield f"the gate should be {played.story.ending.gate}, and is {head and head['output']['title']!r}"
    if any(run and run["conclusion"] in ("success", None) for run in earlier):
        yield "an earlier commit is still green or in progress"


def _reports(played, shown):
    reports = [each for each in shown.comments if _marker(each).startswith("report:")]
    visible = [each for each in reports if not each.get("minimized")]
    if len(visible) != 1:
        yield f"{len(visible)} visible reports"
    elif played.shas[-1][:7] not in visible[0]["body"]:
        yield "the visible report is not of the head commit"
    if len(reports) > len(played.shas):
        yield f"{len(reports)} reports for {len(played.shas)} commits"
    inline = [comment for thread in shown.threads for comment in thread["comments"]]
    for marker, count in Counter(map(_marker, [*shown.comments, *shown.reviews, *inline])).items():
        if marker and count > 1:
            yield f"{marker} is there {count} times"


def _replies(played, shown):
    markers = {_marker(each) for each in shown.comments}
    yield from (f"comment {id_} got no reply" for id_ in played.commands if f"reply:{id_}" not in markers)
    if played.issue and [_marker(each) for each in shown.issue_comments] != ["status"]:
        yield f"its issue has {len(shown.issue_comments)} comments in place of one status"


def _followups(played, shown):
    ending = played.story.ending
    if not ending.has_followup <= len(shown.followups) <= ending.may_have_followup:
        yield f"{len(shown.followups)} follow-up issues"


def _threads(played, shown):
    for thread in shown.threads:
        marker = _marker(thread["comments"][0])
        if not marker and (len(thread["comments"]), thread["isResolved"]) != (2, True):
            yield "another bot's thread lacks its one reply, or is not resolved"
        if marker == "finding:M1" and thread["isResolved"] == (played.story.ending.flaw == "bug"):
            yield "the thread of M1 does not follow its finding"


def _marker(written):
    found = re.match(r"<!-- jkz:(\S+) -->", written["body"] or "")
    return found[1] if found else ""
