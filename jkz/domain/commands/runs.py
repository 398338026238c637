"""The commands, labels and chat buttons that start, steer and stop a run. A chat can do nothing else."""

from collections.abc import Callable
from typing import Any

from jkz.core.digests import digest_of
from jkz.core.masking import mask
from jkz.core.text import inline
from jkz.domain.commands.seen import came_after
from jkz.domain.config import Config, ConfigError
from jkz.domain.jobs import JobInput, JobRequest, work_type
from jkz.domain.markers import plan_marker
from jkz.domain.pipeline import PHASES, WITH_PULL, Halt, Move, Phase, Run, moves_from, run_state
from jkz.domain.reconcile.effects import ReplaceJob, SaveOutcome
from jkz.domain.reconcile.fixes import running_fix
from jkz.domain.reconcile.issue_run import latest_plan, trusted_labels
from jkz.domain.reconcile.moves import issue_is_by_writers
from jkz.domain.reconcile.view import View
from jkz.domain.user_actions import Outcome, RecordedAction, RefusalError, UserAction, chat_login

# How far a label's timestamp may be from the issue's timestamp in the webhook for that label.
_SAME_MOMENT_SECONDS = 2
NO_RUN = "There is no run here. A maintainer starts one by labelling an issue `jkz:ready`."
_MAX_FEEDBACK = 20


def _new_run(view: View, action: UserAction) -> Run:
    issue, config, earlier = view.snapshot.issue, config_for_models(view), view.stored.run
    if issue is None or not issue.open:
        raise RefusalError("A run starts only on an open issue.")
    title, body = _text_when_labelled(view, action)
    labels = trusted_labels(view)
    position = earlier.position + 1 if earlier else 0
    return Run(
        id=digest_of(view.subject.key, position, action.key),
        issue=view.snapshot.number,
        position=position,
        starter=action.login,
        title=title,
        body=body,
        labels=labels,
        # Use only trusted labels, since anyone could write a title that lets a feature skip QA.
        is_feature=work_type(JobInput(title="", body="", labels=labels, config=config)) in (None, "feature"),
        by_writers=issue_is_by_writers(view),
        base_ref=view.snapshot.default_branch,
        moves=(Move(phase="ready", at=view.now, reason="Started.", by=action.login),),
    )


def start_run(view: View, recorded: RecordedAction) -> SaveOutcome:
    return _accept(recorded, "The run has started.", _new_run(view, recorded.action))


def _changes_for_restart(view: View, run: Run, action: UserAction) -> dict[str, Any]:
    """Return the fields to update in a blocked run when its issue is labelled again."""
    fresh = _new_run(view, action)
    changes = {name: getattr(fresh, name) for name in ("title", "body", "labels", "is_feature")}
    changes["by_writers"] = run.by_writers and fresh.by_writers
    return changes | ({} if (fresh.title, fresh.body) == (run.title, run.body) else {"built": None})


def _is_edited(view: View, run: Run) -> bool:
    issue = view.snapshot.issue
    return issue is not None and (mask(issue.title), mask(issue.body)) != (run.title, run.body)


def classify(view: View, recorded: RecordedAction) -> SaveOutcome:
    issue, config, action = view.issue, config_for_models(view), recorded.action
    inputs = JobInput(title=issue.title, body=issue.body, labels=trusted_labels(view), config=config)
    job_id, sha = digest_of(view.subject.key, action.key), view.snapshot.default_sha or ""
    job = JobRequest(job_id, sha, view.snapshot.default_branch, sha, action.key, inputs.masked(mask), "size")
    return SaveOutcome(action.key, Outcome(accepted=True, round_id=job_id), ReplaceJob(None, job))


def valid_config(view: View) -> Config:
    config = view.snapshot.config
    if isinstance(config, ConfigError):
        raise RefusalError(f"The configuration is broken. {inline(str(config))}")
    return config


def config_for_models(view: View) -> Config:
    config = valid_config(view)
    if not config.review.agents:
        raise RefusalError("This takes a model, and `review.agents` is off.")
    return config


def _text_when_labelled(view: View, action: UserAction) -> tuple[str, ...]:
    """Return the title and body as they were when labelled. The author may have edited them since."""
    issue = view.issue
    if issue.edited_at is None or issue.edited_at < int(action.at):
        return mask(issue.title), mask(issue.body)
    for recorded in reversed(view.stored.actions):
        text = recorded.action
        same_moment = abs(text.at - action.at) <= _SAME_MOMENT_SECONDS
        if same_moment and (text.verb, text.login) == ("text", action.login):
            return text.words
    raise RefusalError(
        "The issue was edited as or after it was labelled. Read it again, then label it again."
    )


def move_by_label(view: View, recorded: RecordedAction) -> SaveOutcome:
    run = view.stored.run
    phase = next(phase for phase in PHASES if phase == recorded.action.words[0])
    if phase == "ready" and (run is None or run.phase == "ended"):
        return start_run(view, recorded)
    if run and run.phase == phase != "planning":
        return _accept(recorded, f"The run is in `{phase}` already.", None)
    return request_move(view, recorded, phase)


def approve_plan(view: View, recorded: RecordedAction) -> SaveOutcome:
    run = _require_run(view)
    if run.phase != "planning" and (run.phase, run.resume_to) != ("blocked", "planning"):
        raise RefusalError("No plan is waiting for approval. A pull request is approved on the pull request.")
    if recorded.action.words:
        raise RefusalError("Write `/jkz approve` alone. To change the plan, write `/jkz plan FEEDBACK`.")
    if latest_plan(view, run) is None:
        raise RefusalError("No plan has been posted yet. Read it when it is there, then do this again.")
    return request_move(view, recorded, "building")


def reject_plan(view: View, recorded: RecordedAction) -> SaveOutcome:
    """Pause the run. Writing another plan without feedback would waste money."""
    run = _require_run(view)
    latest = latest_plan(view, run)
    if run.phase != "planning" or latest is None or latest[0].id != run.job_id:
        raise RefusalError("No plan is waiting for approval.")
    reason, halt = f"Plan {latest[1].round} is rejected.", Halt(cause="person", number=run.issue)
    move = Move(phase="blocked", at=view.now, reason=reason, by=recorded.action.login)
    said = f"{reason} The run is paused. Comment `/jkz plan FEEDBACK` on the issue to have it revised."
    return _accept(recorded, said, run.moved(move, halt=halt, kept_job=run.job_id))


def revise_plan(view: View, recorded: RecordedAction) -> SaveOutcome:
    feedback = (*_require_run(view).feedback, *recorded.action.words)[-_MAX_FEEDBACK:]
    return request_move(view, recorded, "planning", feedback=feedback)


def stop(view: View, recorded: RecordedAction) -> SaveOutcome:
    run = view.stored.run
    if (run is None or run.phase == "ended") and (job := running_fix(view)):
        outcome = Outcome(accepted=True, message="The Doctor is stopped.")
        return SaveOutcome(recorded.action.key, outcome, ReplaceJob(job.id, None))
    return request_move(view, recorded, "ended")


def resume(view: View, recorded: RecordedAction) -> SaveOutcome:
    run, action = view.stored.run, recorded.action
    if run is None:
        raise RefusalError(NO_RUN)
    state = run_state(run, view.stored.work)
    if run.active:
        lost = "Its worker died. Another takes up its first unfinished step."
        said = lost if state == "crashed" else f"The run is going, in `{run.phase}`."
        outcome = Outcome(accepted=True, message=said)
        return SaveOutcome(action.key, outcome, run=run.changed(stale_head=None), releases_leases=True)
    if run.ending == "replaced":
        raise RefusalError(f"This run is over, since #{run.issue} has had another since.")
    if run.ending in ("merged", "closed") or run.resume_to is None:
        raise RefusalError(f"The run is over. {run.moves[-1].reason} The label `jkz:ready` starts another.")
    move = Move(phase=run.resume_to, at=view.now, reason="Resumed.", by=action.login)
    said = f"The run was {state}. It goes on in `{move.phase}`."
    if _is_edited(view, run):
        said += (
            " It follows the issue as it stood when it was labelled. "
            "For today's text, comment `/jkz stop` and apply `jkz:ready` again."
        )
    return _accept(recorded, said, run.moved(move, kept_job=run.kept_job))


def request_move(view: View, recorded: RecordedAction, phase: Phase, **changes: Any) -> SaveOutcome:
    run = _require_run(view)
    legal = moves_from(run.phase, by_person=True)
    if phase not in legal:
        onward = ", ".join(f"`{each}`" for each in legal if each != "ended")
        raise RefusalError(f"A run cannot go from `{run.phase}` to `{phase}`. It can go to {onward}.")
    if phase in WITH_PULL and run.pull is None:
        raise RefusalError(f"`{phase}` needs the pull request, which has not been opened yet.")
    reason, said = "On request.", f"The run goes to `{phase}`."
    if phase in ("blocked", "ended") and run.phase == "planning" and view.stored.has_planned(run):
        changes["kept_job"] = run.job_id
    match phase:
        case "ready":
            changes |= _changes_for_restart(view, run, recorded.action)
        case "planning":
            if run.phase == "fixing" and run.replanned_for is not None:
                raise RefusalError("A run goes back from `fixing` to `planning` only once.")
            again = {"replanned_for": ()} if run.phase == "fixing" else {}
            changes |= {"quick": False, "rejections": 0, **again}
            said = "The Architect is at work on the plan."
        case "building":
            changes |= _changes_for_building(view, run, recorded)
            if "plan" in changes:
                reason = said = f"Plan {changes['plan'].round} is approved."
                if run.feedback and _revision_failed(view):
                    said += " The feedback that came after it was not worked in."
        case "qa":
            changes["qa_asked"] = True
        case "blocked":
            changes["halt"] = Halt(cause="person", number=view.snapshot.number)
        case "ended":
            changes["ending"] = "stopped"
            reason, said = "Stopped.", "The run is stopped. `/jkz resume` takes it up."
    move = Move(phase=phase, at=view.now, reason=reason, by=recorded.action.login)
    return _accept(recorded, said, run.moved(move, **changes))


def _changes_for_building(view: View, run: Run, recorded: RecordedAction) -> dict[str, Any]:
    """Return the run's changes for `building`, which approves the posted plan.

    Skipping a plan that was due does not put the run on the quick route.
    """
    latest = latest_plan(view, run)
    if run.phase == "planning" and (latest is None or latest[0].id != run.job_id):
        raise RefusalError("The plan is still being written. Read it when it is there, then do this again.")
    if latest is None:
        was_due = any(move.phase == "planning" for move in run.moves)
        return {"quick": run.quick or not was_due, "built": run.built if run.pull is None else None}
    job, plan = latest
    if plan == run.plan:
        return {"built": run.built if run.pull is None else None}
    if not came_after(recorded, view.stored.created(plan_marker(job.id))):
        raise RefusalError(f"Plan {plan.round} had not been posted yet. Read it, then do this again.")
    return {"plan": plan, "built": None}


def _revision_failed(view: View) -> bool:
    return [job for job in view.stored.work_jobs if job.kind == "plan"][-1].result is None


def _require_run(view: View) -> Run:
    run = view.stored.run
    if run is None:
        raise RefusalError(NO_RUN)
    if run.phase == "ended":
        again = "`/jkz resume` takes it up, and the" if run.ending == "stopped" else "The"
        raise RefusalError(f"The run has ended. {again} label `jkz:ready` starts another.")
    return run


def _accept(recorded: RecordedAction, message: str, run: Run | None) -> SaveOutcome:
    return SaveOutcome(recorded.action.key, Outcome(accepted=True, message=message), run=run)


def _start(view: View, recorded: RecordedAction) -> SaveOutcome:
    if view.stored.run and view.stored.run.phase != "ended":
        raise RefusalError("The issue has a run already.")
    if not config_for_models(view).gate.self_approval:
        raise RefusalError(
            "`gate.self_approval` is off, so jkz has to know who on GitHub starts a run. "
            "Apply the label `jkz:ready` there."
        )
    return start_run(view, recorded)


_CHAT_HANDLERS: dict[str, Callable[[View, RecordedAction], SaveOutcome]] = {
    "start": _start,
    "build": approve_plan,
    "reject": reject_plan,
    "stop": stop,
    "resume": resume,
}


def handle_press(view: View, recorded: RecordedAction) -> SaveOutcome:
    action = recorded.action
    if action.verb not in _CHAT_HANDLERS:
        raise RefusalError("That cannot be done from a chat.")
    if action.login not in map(chat_login, view.settings.approver_ids):
        raise RefusalError("Whoever pressed it is not in JKZ_APPROVER_IDS.")
    if change := _change_since_offer(view, action):
        raise RefusalError(f"{change} /status shows how things stand.")
    return _CHAT_HANDLERS[action.verb](view, recorded)


def _change_since_offer(view: View, action: UserAction) -> str | None:
    run, issue = view.stored.run, view.issue
    # Each plan has its own move, so this also detects that a newer plan was posted.
    if action.offer is None or action.offer.move_id != (run.move_id if run else None):
        now = f" It is in `{run.phase}`." if run else ""
        return f"The run has moved since the button was offered.{now}"
    if not issue.open:
        return "The issue is closed."
    # GitHub's times are whole seconds.
    if issue.edited_at is not None and issue.edited_at >= int(action.offer.at):
        return "The issue was edited after the button was offered."
    if action.verb == "start" and not _is_asked_for(view):
        return "The issue is no longer labelled `jkz:ready`."
    return None


def _is_asked_for(view: View) -> bool:
    """Whether the issue has `jkz:ready`, or had it until jkz refused the label and removed it."""
    labelled = [
        each for each in view.stored.actions if (each.action.verb, each.action.words) == ("move", ("ready",))
    ]
    refused = any(each.outcome and not each.outcome.accepted for each in labelled[-1:])
    return refused or "jkz:ready" in map(str.lower, view.issue.labels)
