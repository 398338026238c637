"""A pull request, the people around it and jkz, in memory.

The machine keeps its own account of what people really did, and holds jkz's decisions against that.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from jkz.core.settings import Settings
from jkz.domain.commands.dispatch import handle_user_action, has_to_wait
from jkz.domain.commands.parsing import parse_remark
from jkz.domain.config import Config, GateConfig
from jkz.domain.gate.check_run import read_external_id
from jkz.domain.github import Comment, Pull, Snapshot
from jkz.domain.jobs import Job, ReviewResult
from jkz.domain.markers import PASSED
from jkz.domain.reconcile import bypasses, comments, effects, rounds, unchanged
from jkz.domain.reconcile import gate as checks
from jkz.domain.reconcile import triage as results
from jkz.domain.reconcile.view import View
from jkz.domain.review.history import History
from jkz.domain.review.triage import propose
from jkz.domain.stored_state import StoredState, Write
from jkz.domain.subject import Subject
from jkz.domain.user_actions import RecordedAction, UserAction, review_actions
from tests.domain.gate.changes import CHANGES, WAIVERS
from tests.support.answers import claim
from tests.support.records import record, withdrawal

SETTINGS = Settings(home=Path(), variables={})
HEADS = [letter * 40 for letter in "abc"]
TICKS_A_SECOND = 8
ADMINS, WRITERS = {"admin"}, {"admin", "author", "writer"}
people = st.sampled_from(["writer", "admin", "author", "stranger"])
places = st.sampled_from(["comment", "comment", "thread-comment", "review-summary"])
heads = st.sampled_from(HEADS)
kinds = st.sampled_from([*CHANGES])
# Each key is mostly off, so that the plain gate is tried too.
keys = st.fixed_dictionaries(
    {
        "waive": st.sampled_from(["none", "none", *WAIVERS]),
        "keep_approval": st.booleans(),
        "code_owners": st.sampled_from([False, False, True]),
        "allows": st.frozensets(st.sampled_from(["waive", "keep_approval"])),
    }
)
# Whether jkz hears of it at once. If not, it finds out late, or from its next snapshot.
heard = st.sampled_from([True, True, False])


@dataclass
class Deed:
    """Something that a person did, and how things stood at that moment."""

    kind: str
    login: str
    action: object
    named: str | None
    base: str
    showing: str | None
    round_id: str
    dismissed: bool = False
    # Whether the blocking finding had been dismissed or withdrawn by then.
    cleared: bool = False


class Gate(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.clock, self.head, self.base, self.retargeted_at = 1000, HEADS[0], "main", None
        self.self_approval = True
        self.waive, self.keep_approval, self.code_owners = "none", False, False
        # The first two commits are the same change on different bases.
        self.changes = dict(
            zip(HEADS, [CHANGES["the bot's"], CHANGES["the bot's"], CHANGES["code"]], strict=True)
        )
        self.audited = {}
        self.deeds, self.confirmed, self.showing = [], set(), None
        # The commit and base of each round that a model passed.
        self.passed = {}
        # The same for the rounds that found M1, and the commits on which a model has withdrawn it.
        self.blocked, self.withdrawn = {}, set()
        self.stored, self.reports = StoredState(), []
        self.configure(True)

    @initialize(passphrase=st.booleans(), self_approval=st.booleans(), first=kinds, other=kinds, keys=keys)
    def begin(self, passphrase, self_approval, first="the bot's", other="code", keys=None):
        self.changes = dict(zip(HEADS, [CHANGES[first], CHANGES[first], CHANGES[other]], strict=True))
        self.change_passphrase(passphrase)
        self.self_approval = self_approval
        self.set_keys(keys or {})

    # What people do

    @rule(head=heads, now=heard)
    def push(self, head, now):
        self.head = head
        self.happened(now)

    @rule(head=heads, verdict=st.sampled_from(["pass", "pass", "block"]))
    def push_and_wait(self, head, verdict):
        """So that approvals often meet the review of a rebase."""
        self.push(head, True)
        if self.stored.rounds[-1].state == "running":
            self.end_the_round(verdict, True)

    @rule(now=heard)
    def retarget(self, now):
        self.base, self.retargeted_at = "release" if self.base == "main" else "main", self.second()
        self.happened(now)

    @rule(login=people, named=st.none() | heads, now=heard, place=places)
    def approve_by_comment(self, login, named, now, place):
        self.do("approve", login, named, self.command(login, f"approve {(named or '')[:7]}", place), now)

    @rule(login=people, now=heard, place=places)
    def dismiss_the_finding(self, login, now, place):
        self.do("dismiss", login, None, self.command(login, "dismiss M1 It is meant", place), now)

    @precondition(lambda self: self.showing in self.blocked)
    @rule(login=people, now=heard)
    def argue_and_win(self, login, now):
        head = self.blocked[self.showing][0]
        answer = withdrawal(head, login)
        job = Job(f"answer {self.tick()}", "answer", head, self.base, "", "finished", result=answer)
        self.stored = replace(self.stored, jobs=(*self.stored.jobs, job))
        self.withdrawn.add(head)
        self.happened(now)

    @rule(approver=people, dismisser=people, early=st.booleans(), now=heard)
    def approve_and_then_dismiss(self, approver, dismisser, early, now):
        """So that approvals often meet a blocking finding."""
        self.reconcile()
        if early:
            self.clock += TICKS_A_SECOND
            self.approve_by_review(approver, None, now)
        if self.stored.rounds[-1].state == "running":
            self.end_the_round("block", True)
        self.clock += TICKS_A_SECOND
        if not early:
            self.approve_by_review(approver, None, now)
        self.dismiss_the_finding(dismisser, True, "comment")

    @rule(login=people, named=st.none() | heads, now=heard)
    def approve_by_review(self, login, named, now):
        sha = named or self.head
        self.do("approve", login, sha, self.review(login, "approved", sha), now)

    @precondition(lambda self: self.check.offers_approval)
    @rule(login=people, now=heard)
    def approve_by_button(self, login, now):
        _, round_id, after, count = read_external_id(self.check.external_id)
        carried = {"sha": self.checked, "round_id": round_id, "after": after, "after_count": count}
        press = UserAction(
            key=f"button:{self.tick()}", via="button", verb="approve", login=login, at=0, **carried
        )
        self.do("approve", login, self.checked, press, now)

    @rule(login=people, now=heard)
    def ask_for_changes(self, login, now):
        self.do("object", login, None, self.review(login, "changes_requested", self.head), now)

    @rule(login=people, named=st.none() | heads, now=heard)
    def override(self, login, named, now):
        named = named or self.head
        self.do("override", login, named, self.command(login, f"override {named[:7]} An outage"), now)

    @rule(login=people, now=heard)
    def ask_anew(self, login, now):
        self.do("review", login, None, self.command(login, "review"), now)

    @rule(verdict=st.sampled_from(["pass", "block"]), approves=st.booleans(), now=heard)
    def review_again(self, verdict, approves, now):
        """So that rounds often change nothing, and approvals come while they run."""
        self.ask_anew("writer", True)
        if approves:
            self.approve_by_comment("writer", None, now, "comment")
        self.end_the_round(verdict, now)

    @precondition(lambda self: self.reviews())
    @rule(which=st.integers(0, 9), now=heard)
    def dismiss_a_review(self, which, now):
        reviews = self.reviews()
        reviews[which % len(reviews)].dismissed = True
        self.happened(now)

    @rule(allowed=st.booleans())
    def configure(self, allowed):
        self.self_approval = allowed
        chosen = {
            "waive": WAIVERS[self.waive],
            "keep_approval": self.keep_approval,
            "code_owners": self.code_owners,
        }
        self.config = Config(gate=GateConfig(branches=("release",), self_approval=allowed, **chosen))
        self.reconcile()

    @rule(keys=keys)
    def set_keys(self, keys):
        self.waive = keys.get("waive", "none")
        self.keep_approval, self.code_owners = (
            keys.get("keep_approval", False),
            keys.get("code_owners", False),
        )
        self.stored = replace(self.stored, passphrase_allows=keys.get("allows", frozenset()))
        self.configure(self.self_approval)

    @rule(set_=st.booleans())
    def change_passphrase(self, set_):
        token_secret = f"secret {self.tick()}" if set_ else None
        self.stored = replace(self.stored, token_secret=token_secret, confirmed=frozenset(), waiting=())
        self.confirmed = set()
        self.reconcile()

    @precondition(lambda self: self.stored.waiting)
    @rule(now=heard)
    def confirm(self, now):
        request, *others = self.stored.waiting
        self.confirmed.add((request.token, request.login, request.sha, request.base_ref))
        tokens = self.stored.confirmed | {request.token}
        self.stored = replace(self.stored, confirmed=tokens, waiting=tuple(others))
        self.happened(now)

    # What reaches jkz

    @precondition(lambda self: self.deeds)
    @rule(which=st.integers(0, 9))
    def deliver_late_or_again(self, which):
        self.receive([self.deeds[which % len(self.deeds)].action])
        self.reconcile()

    @precondition(lambda self: self.stored.rounds[-1].state == "running")
    @rule(verdict=st.sampled_from(["pass", "pass", "block", "fail"]), now=heard)
    def end_the_round(self, verdict, now):
        running = self.stored.rounds[-1]
        if verdict == "fail":
            self.change_round(running.id, state="failed", error="The model is down.")
        else:
            claims, commits = (
                [claim()] if verdict == "block" else [],
                {"base": "0" * 40, "head": running.head},
            )
            review = record(*claims, commits=commits, **self.changes[running.head].fields())
            triage = propose(review, None)
            history = History.after(review, triage)
            self.change_round(
                running.id, state="finished", result=ReviewResult(review, triage, triage), history=history
            )
            (self.passed if verdict == "pass" else self.blocked)[running.id] = (
                running.head,
                running.base_ref,
            )
        self.happened(now)

    @rule(login=st.sampled_from(["writer", "author"]), confirms=st.booleans())
    def go_the_usual_way(self, login, confirms):
        """So that the other rules often meet a gate that is open."""
        self.reconcile()
        if self.stored.rounds[-1].state == "running":
            self.end_the_round("pass", True)
        self.clock += TICKS_A_SECOND
        self.approve_by_review(login, None, True)
        if confirms and self.stored.waiting:
            self.confirm(True)

    @rule(login=people, by_button=st.booleans(), now=heard, which=st.permutations([-1, -2]))
    def approve_and_regret(self, login, by_button, now, which):
        """So that the two often arrive late, and in either order."""
        self.reconcile()
        if self.stored.rounds[-1].state == "running":
            self.end_the_round("pass", True)
        if by_button and self.check.offers_approval:
            self.approve_by_button(login, now)
        else:
            self.approve_by_review(login, None, now)
        self.ask_for_changes(login, False)
        self.clock += TICKS_A_SECOND
        self.receive([self.deeds[each].action for each in which])
        self.reconcile()

    @rule()
    def reconcile(self):
        self.receive(self.snapshot().actions)
        self.handle_actions()
        self.run(rounds.schedule_round, results.update_result, results.note_withdrawals)
        self.run(unchanged.note_unchanged, comments.post_report)
        self.handle_actions()
        self.run(checks.note_consent, checks.update_passphrase_requests)
        [check] = checks.set_gate(self.view())
        assert check.sha == self.head
        self.check, self.checked = check.content, check.sha
        self.green = check.content.conclusion == "success"
        assert not self.green or self.may_be_green(), check.content.summary
        assert not self.green or self.merge_passes(), check.content.summary
        assert not self.view().report or self.report_is_true()

    def handle_actions(self):
        for recorded in self.stored.actions:
            if recorded.outcome is None and not has_to_wait(self.view(), recorded.action):
                self.apply(handle_user_action(self.view(), recorded))
                self.run(results.update_result)

    def run(self, *decisions):
        for decide in decisions:
            for effect in decide(self.view()):
                self.apply(effect)

    # The rule itself

    def report_is_true(self):
        """The report that is showing is of this commit and base, and says what the latest round found."""
        ids = [each.id for each in self.stored.rounds]
        since = self.stored.rounds[ids.index(self.showing) :]
        return (
            {(each.head, each.base_ref) for each in since} == {(self.head, self.base)}
            and (self.showing in self.passed) == (ids[-1] in self.passed)
            and self.view().report.github_id == self.reports[-1].id
        )

    def may_be_green(self):
        opening = [deed for deed in self.deeds if self.opens(deed)]
        if any(deed.kind == "override" for deed in opening):
            return True
        if "waived" in self.check.title:
            return self.is_waived() and ("waiver", self.head) in self.audited.values()
        owners = self.changes[self.head].owners if self.code_owners else ()
        is_logged = "kept" not in self.check.title or ("kept-approval", self.head) in self.audited.values()
        return bool(opening) and {deed.login for deed in opening}.issuperset(owners) and is_logged

    def is_waived(self):
        return (
            self.waive in self.changes[self.head].waived_by
            and self.operator_allows("waive")
            and self.passed.get(self.showing) == (self.head, self.base)
            and not any(map(self.is_vetoed_by, WRITERS))
        )

    def operator_allows(self, key):
        return not self.stored.token_secret or key in self.stored.passphrase_allows

    def merge_passes(self):
        """Whether a merge under a green check would be taken for no bypass."""
        view = self.view()
        merged = replace(view.snapshot, pull=replace(view.pull, state="MERGED"), commits=None, ownership=None)
        stored = replace(self.stored, claims={(self.head, "jkz/merge-gate"): "success"})
        return bypasses.note_merge(replace(view, snapshot=merged, stored=stored)) == [
            effects.SaveNote(PASSED)
        ]

    def opens(self, deed):
        later = self.deeds[self.deeds.index(deed) :]
        # GitHub does not show what a dismissed review had said, so one that was never heard of cannot count.
        heard_of = {recorded.action.key for recorded in self.stored.actions}
        objections = [each for each in later if each.kind == "object" and each.action.key in heard_of]
        if deed.dismissed or any(each.login == deed.login for each in objections):
            return False
        rebased = self.rounds_before_a_rebase() if deed.kind == "approve" else []
        commits = {self.head, *(each.head for each in rebased)}
        requests = {(self.stored.token(deed.action), deed.login, sha, self.base) for sha in commits}
        if self.stored.token_secret and requests.isdisjoint(self.confirmed):
            return False
        if deed.kind == "override":
            return deed.login in ADMINS and (deed.named, deed.base) == (self.head, self.base)
        return (
            deed.kind == "approve"
            and not any(map(self.is_vetoed_by, WRITERS))
            and deed.login in WRITERS
            and (self.self_approval or deed.login != "author")
            and (self.is_for_this_round(deed) or any(self.is_kept_from(each, deed) for each in rebased))
        )

    def is_for_this_round(self, deed):
        # A round that keeps the report still needs a new approval.
        saw_it = (deed.showing, deed.round_id) == (self.showing, self.stored.rounds[-1].id)
        return (
            deed.named in (None, self.head)
            and (saw_it or (deed.action.via, deed.base) == ("review", self.base))
            and (self.passed.get(self.showing) == (self.head, self.base) or self.outlasts_the_finding(deed))
        )

    def rounds_before_a_rebase(self):
        """Those since which nobody has asked for a review, and jkz has seen no other change or base."""
        if not (self.keep_approval and self.operator_allows("keep_approval")):
            return []
        rounds = self.stored.rounds
        return [
            each
            for position, each in enumerate(rounds[:-1])
            if not any(later.cache_salt for later in rounds[position + 1 :])
            and {later.base_ref for later in rounds[position:]} == {self.base}
            and {self.changes[later.head] for later in rounds[position:] if later.result}
            == {self.changes[self.head]}
        ]

    def is_kept_from(self, round_, deed):
        saw_it = deed.round_id == round_.id or (deed.action.via, deed.base) == ("review", self.base)
        passes = self.passed.get(self.showing) == (self.head, self.base)
        return (
            saw_it
            and deed.named in (None, round_.head)
            and (passes or (round_.id in self.blocked and self.outlasts_the_finding(deed)))
        )

    def outlasts_the_finding(self, deed):
        own = deed.login in self.dismissers() and not self.stored.token_secret
        return self.blocked.get(self.showing) == (self.head, self.base) and (deed.cleared or own)

    def dismissers(self):
        return {each.login for each in self.deeds if each.kind == "dismiss" and each.showing} & WRITERS

    def is_vetoed_by(self, login):
        theirs = [each for each in self.deeds if each.login == login and each.kind in ("approve", "object")]
        return bool(theirs) and theirs[-1].kind == "object" and not theirs[-1].dismissed

    # GitHub and the store, in memory

    def tick(self):
        self.clock += 1
        return self.clock

    def second(self):
        """GitHub's time, which several events can share."""
        return self.clock // TICKS_A_SECOND

    def command(self, login, text, place="comment"):
        return parse_remark(f"{place}:{self.tick()}", login, self.second(), f"/jkz {text}")[0]

    def review(self, login, state, sha):
        return review_actions(self.tick(), login, self.second(), state, sha)[0]

    def do(self, kind, login, named, action, now):
        cleared = bool(self.dismissers()) or self.head in self.withdrawn
        self.deeds.append(
            Deed(
                kind,
                login,
                action,
                named,
                self.base,
                self.showing,
                self.stored.rounds[-1].id,
                cleared=cleared,
            )
        )
        if now:
            self.receive([action])
        self.happened(now)

    def happened(self, now):
        if now:
            self.reconcile()

    def reviews(self):
        return [deed for deed in self.deeds if deed.action.via == "review"]

    def snapshot(self):
        change = self.changes[self.head]
        pull = Pull(
            "", "", "OPEN", False, "author", self.head, self.base, "0" * 40, retargeted_at=self.retargeted_at
        )
        shown = [
            review_actions(
                int(deed.action.key.split(":")[1]), deed.login, deed.action.at, "dismissed", deed.named
            )[0]
            if deed.dismissed
            else deed.action
            for deed in self.deeds
            if deed.action.via != "button"
        ]
        return Snapshot(
            1,
            "https://github.test/o/r",
            "main",
            None,
            self.config,
            pull,
            comments=tuple(self.reports),
            actions=tuple(shown),
            commits=change.commits(self.head) if self.waive != "none" else None,
            ownership=change.ownership() if self.code_owners else None,
        )

    def view(self):
        return View(
            Subject(1, 1), self.snapshot(), self.stored, SETTINGS, frozenset(WRITERS), frozenset(ADMINS)
        )

    def receive(self, actions):
        known = {recorded.action.key for recorded in self.stored.actions}
        # A button press is dated by when its webhook arrives.
        dated = [
            action.model_copy(update={"at": self.second()}) if action.via == "button" else action
            for action in actions
        ]
        new = [RecordedAction(action, self.tick(), None) for action in dated if action.key not in known]
        ordered = sorted(
            [*self.stored.actions, *new], key=lambda recorded: (recorded.action.at, recorded.seen_at)
        )
        self.stored = replace(self.stored, actions=tuple(ordered))

    def change_round(self, round_id, **changes):
        changed = (replace(each, **changes) if each.id == round_id else each for each in self.stored.jobs)
        self.stored = replace(self.stored, jobs=tuple(changed))

    def apply(self, effect):
        match effect:
            case effects.SaveOutcome(key, outcome, change):
                actions = (
                    replace(each, outcome=outcome) if each.action.key == key else each
                    for each in self.stored.actions
                )
                self.stored = replace(self.stored, actions=tuple(actions))
                if change:
                    self.apply(change)
            case effects.ReplaceJob(supersede, start):
                self.change_round(supersede, state="superseded")
                if start:
                    started = Job(
                        start.id, start.kind, start.head, start.base_ref, start.cache_salt, "running"
                    )
                    started = replace(started, created_at=self.tick() / TICKS_A_SECOND)
                    self.stored = replace(self.stored, jobs=(*self.stored.jobs, started))
            case effects.SaveResult(round_id, result):
                self.change_round(round_id, result=result, history=History.after(result.review))
            case effects.SaveNote(marker):
                note = Write(self.tick() / TICKS_A_SECOND, finished=True)
                self.stored = replace(self.stored, writes={**self.stored.writes, marker: note})
            case effects.DropNote(marker):
                writes = {name: write for name, write in self.stored.writes.items() if name != marker}
                self.stored = replace(self.stored, writes=writes)
            case effects.AddAuditEntry(entry):
                self.audited[entry.key] = (entry.kind, entry.sha)
            case effects.SaveRequests(waiting):
                self.stored = replace(self.stored, waiting=waiting)
            case effects.WriteComment(marker, body) if marker not in self.stored.writes:
                at, self.showing = self.tick(), marker.removeprefix("report:")
                posted = Write(at, github_id=at, url="https://github.test/report", created_at=self.second())
                self.stored = replace(self.stored, writes={**self.stored.writes, marker: posted})
                self.reports.append(
                    Comment(at, f"IC_{at}", posted.url, marker, body, self.second(), False, False)
                )
