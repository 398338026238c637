"""A run's phases on its issue, and the comments, labels and project card that mirror the run."""

from jkz.core.masking import mask
from jkz.core.roles import ROLES
from jkz.domain.change import ChangeRecord
from jkz.domain.config import ConfigError
from jkz.domain.jobs import JobKind, JobRequest, WorkInput, WorkJob
from jkz.domain.markers import PLAN_PREFIX, STATUS, plan_marker, run_marker, sized_marker
from jkz.domain.pipeline import COMPLEXITY_PREFIX, MAX_PLANS, PHASE_LABELS, RUN_LABEL, Halt, Run, WorkOrder
from jkz.domain.plan.record import PlanRecord
from jkz.domain.reconcile import effects
from jkz.domain.reconcile.comments import keep_posted, post_if_changed
from jkz.domain.reconcile.moves import block, block_for, cache_salt_for, move
from jkz.domain.reconcile.view import View
from jkz.domain.remarks import masked_remarks
from jkz.domain.render.change import ask_for_update
from jkz.domain.render.runs import (
    APPROVE_ANYWAY,
    render_plan_comment,
    render_postmortem,
    render_pull,
    render_status,
)
from jkz.domain.sizing import Sizing

_MIRRORED = {*PHASE_LABELS, RUN_LABEL, *(role.label for role in ROLES.values())}
# If an issue has several of these labels, the first wins.
_COMPLEXITIES = ("standard", "quick", "trivial")
_JOBS: dict[str, JobKind] = {"ready": "size", "planning": "plan", "building": "build"}
_DECIDERS = {
    "model": "The classifier says",
    "score": "The classifier gave no usable answer, and a score says",
    "rule": "Security words overrule the classifier, and make it",
}


def trusted_labels(view: View, ours_too: bool = False) -> tuple[str, ...]:
    """Return the labels applied by people with triage access. An issue template lets anyone apply labels."""
    return tuple(
        name
        for name, labeling in view.issue.labels.items()
        if labeling and (labeling.login in view.triagers or (ours_too and labeling.ours))
    )


def chosen_complexity(view: View, ours_too: bool = False) -> str | None:
    """Return the complexity that the labels give. A person's label beats one that jkz applied."""
    for names in (trusted_labels(view), trusted_labels(view, ours_too)):
        lowered = {name.lower() for name in names}
        if found := next((each for each in _COMPLEXITIES if COMPLEXITY_PREFIX + each in lowered), None):
            return found
    return None


def label_complexity(view: View) -> list[effects.Effect]:
    for job in view.stored.work_jobs:
        if isinstance(job.result, Sizing) and sized_marker(job.id) not in view.stored.writes:
            if view.snapshot.roles_error:
                break
            wanted = COMPLEXITY_PREFIX + (chosen_complexity(view) or job.result.complexity)
            present = {name.lower(): name for name in view.issue.labels}
            names = [COMPLEXITY_PREFIX + each for each in _COMPLEXITIES]
            remove = tuple(present[name] for name in names if name in present and name != wanted)
            return [effects.SetLabels(() if wanted in present else (wanted,), remove, sized_marker(job.id))]
    return []


def mirror_labels(view: View) -> list[effects.Effect]:
    issue, run = view.issue, view.stored.run
    moves = [recorded for recorded in view.stored.actions if recorded.action.verb == "move"]
    # Do not remove a phase label before it has been handled as a request.
    if not (run or moves) or any(recorded.outcome is None for recorded in moves):
        return []
    wanted: set[str] = set()
    if run and run.phase != "ended":
        roles = (role for work in view.stored.work for role in work.roles if role in ROLES)
        wanted = {f"jkz:{run.phase}", RUN_LABEL, *(ROLES[role].label for role in roles)}
    present = {name.lower(): name for name in issue.labels if name.lower() in _MIRRORED}
    add, remove = sorted(wanted - present.keys()), sorted(present[name] for name in present.keys() - wanted)
    return [effects.SetLabels(tuple(add), tuple(remove))] if add or remove else []


def mirror_card(view: View) -> list[effects.Effect]:
    """When a run ends and its issue stays open, the card goes back among the work that waits."""
    issue, run = view.issue, view.stored.run
    if not (run and view.settings.project_number):
        return []
    card = effects.MoveCard(f"card:{run.move_id}", issue.node_id, None if run.ending else run.phase)
    if run.ending and run.ending != "merged" and issue.open:
        # It has its own marker, since a merge can still follow without another move.
        card = effects.MoveCard(f"{card.marker}:stopped", issue.node_id, "stopped")
    return [] if card.marker in view.stored.writes else [card]


def advance_issue(view: View) -> list[effects.Effect]:
    run, issue = view.stored.run, view.issue
    if run is None:
        return []
    # Check this in every phase, since the run may have been stopped just as its pull request was opened.
    if run.pull is None and (opened := view.stored.created(run_marker(run.id))):
        return [effects.SaveRun(run.changed(pull=opened.github_id))]
    if not issue.open and run.phase != "ended":
        return move(view, run, "ended", "The issue was closed.", ending="closed")
    if run.phase not in _JOBS or view.snapshot.roles_error:
        return []
    if run.phase == "ready" and (complexity := chosen_complexity(view, ours_too=True)):
        return _route(view, run, complexity, "Its label says")
    if run.phase == "building" and run.built:
        return _open_pull(view, run, run.built)
    job = view.stored.job(run.job_id)
    if job is None:
        return _start_job(view, run, _JOBS[run.phase])
    match job.result:
        case Sizing() as sizing:
            return _route(view, run, sizing.complexity, _DECIDERS[sizing.decided_by])
        case PlanRecord() as plan:
            return _after_plan(view, run, job, plan)
        case ChangeRecord() as change:
            return _after_build(view, run, change)
    return [] if job.state == "running" else block_for(view, run, job)


def latest_plan(view: View, run: Run) -> tuple[WorkJob, PlanRecord] | None:
    plans = [(job, job.result) for job in view.stored.work_jobs if isinstance(job.result, PlanRecord)]
    return next(((job, plan) for job, plan in reversed(plans) if job.cache_salt.startswith(run.id)), None)


def _start_job(view: View, run: Run, kind: JobKind) -> list[effects.Effect]:
    snapshot, halt = view.snapshot, Halt(cause="failure", number=run.issue)
    if isinstance(snapshot.config, ConfigError):
        return block(view, run, f"The configuration is broken. {snapshot.config}", halt)
    if snapshot.default_sha is None:
        return block(view, run, "The repository has no commit to start from.", halt)
    cache_salt, previous = cache_salt_for(view, run.id), latest_plan(view, run)
    last_fix = tuple(trial.change for trial in run.trials[-1:])
    order = WorkOrder(
        issue=run.issue,
        plan=previous[1] if kind == "plan" and previous else run.plan,
        feedback=run.feedback,
        branch=run.branch,
        branch_exists=run.head is not None,
        default_branch=snapshot.default_branch,
        findings=run.replanned_for or (),
        attempts=_rejected_diffs(view, run) if kind == "build" else last_fix,
        by_writers=run.by_writers,
    )
    inputs = WorkInput(
        title=run.title,
        body=run.body,
        labels=run.labels,
        config=snapshot.config,
        default_sha=snapshot.default_sha,
        discussion=masked_remarks(view.discussion(writers_only=True), mask),
        order=order,
    )
    # A job that resumes an unfinished one starts from the same commit.
    unfinished = (job.head for job in view.stored.jobs_of(kind) if job.cache_salt == cache_salt)
    head = run.head or next(unfinished, None) or snapshot.default_sha
    base = snapshot.default_sha if run.head else head
    return [
        effects.ReplaceJob(None, JobRequest(run.job_id, head, run.base_ref, base, cache_salt, inputs, kind))
    ]


def _rejected_diffs(view: View, run: Run) -> tuple[ChangeRecord, ...]:
    """The Builder's diffs that maintainers turned down, with their reasons."""
    results = (job.result for job in view.stored.work_jobs if job.cache_salt.startswith(run.id))
    return tuple(each for each in results if isinstance(each, ChangeRecord) and each.fate == "rejected")


def _route(view: View, run: Run, complexity: str, source: str) -> list[effects.Effect]:
    quick = complexity != "standard"
    return move(view, run, "building" if quick else "planning", f"{source} {complexity}.", quick=quick)


def _after_plan(view: View, run: Run, job: WorkJob, plan: PlanRecord) -> list[effects.Effect]:
    if not (plan.blocking and view.stored.created(plan_marker(job.id))):
        return []
    if run.rejections + 1 < MAX_PLANS:
        reason = f"The audit rejected plan {plan.round}."
        return move(view, run, "planning", reason, rejections=run.rejections + 1)
    faults = tuple(f"{finding.id}: {finding.title}" for finding in plan.blocking)
    halt = Halt(cause="attempts", number=run.issue, way_on=APPROVE_ANYWAY, faults=faults)
    return block(view, run, f"The audit rejected {MAX_PLANS} plans in a row.", halt)


def _after_build(view: View, run: Run, change: ChangeRecord) -> list[effects.Effect]:
    if change.fate == "pushed":
        return [effects.SaveRun(run.changed(built=change, head=change.head, stale_head=change.start))]
    if change.fate == "rejected":
        return block(view, run, change.reason or "", Halt(cause="person", number=run.issue))
    way_on = ask_for_update(run.pull) if change.branch_is_stale else ""
    halt = Halt(cause="change", number=run.issue, way_on=way_on, change=change)
    return block(view, run, change.reason or "", halt)


def _open_pull(view: View, run: Run, change: ChangeRecord) -> list[effects.Effect]:
    if run.pull:
        return move(view, run, "reviewing", "The change is pushed.")
    write = view.stored.writes.get(run_marker(run.id))
    if write and write.refusal and write.attempted_at > run.moves[-1].at:
        reason = f"The pull request could not be opened. {write.refusal}"
        return block(view, run, reason, Halt(cause="failure", number=run.issue))
    return [effects.OpenPull(run_marker(run.id), run.branch, run.base_ref, *render_pull(run, change))]


def post_plan(view: View) -> list[effects.Effect]:
    run = view.stored.run
    if not (run and (latest := latest_plan(view, run))):
        return []
    job, plan = latest
    text = render_plan_comment(plan, run, current=job.id == run.job_id)
    return keep_posted(view, {plan_marker(job.id): text})


def minimize_plans(view: View) -> list[effects.Effect]:
    posted = [marker for job in view.stored.work_jobs if view.stored.created(marker := plan_marker(job.id))]
    return [
        effects.MinimizeComment(comment.node_id)
        for comment in view.snapshot.comments
        if posted
        and comment.marker.startswith(PLAN_PREFIX)
        and comment.marker != posted[-1]
        and not comment.minimized
    ]


def post_postmortem(view: View) -> list[effects.Effect]:
    run = view.stored.run
    if not (run and run.phase == "blocked" and run.halt and run.halt.cause != "person"):
        return []
    return post_if_changed(view, {f"postmortem:{run.move_id}": render_postmortem(run, run.halt)})


def status_of(view: View) -> str:
    stored, run = view.stored, view.stored.run
    pulls = {pull: status for (issue, pull), status in stored.links.items() if issue == view.snapshot.number}
    return render_status(pulls, run, stored.work, view.spent, stored.waiting_plan is not None)


def post_status(view: View) -> list[effects.Effect]:
    if not (view.stored.links or view.stored.run):
        return []
    return keep_posted(view, {STATUS: status_of(view)})


def pin_status(view: View) -> list[effects.Effect]:
    write = view.stored.created(STATUS)
    return [effects.PinComment(STATUS)] if write and not write.finished else []
