"""Runs the Builder's or the Doctor's job: edit, check, sign, verify and push. It resumes after any kill."""

import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass

from jkz.agents.change import guards
from jkz.agents.change.checkpoint import BuildContext, Checkpoints
from jkz.agents.change.edit_session import EditSession
from jkz.agents.change.messages import commit_message, progress_message, task_message
from jkz.agents.prove.tester import Tester
from jkz.core.errors import ModelError, ModelUnavailableError
from jkz.domain.change import (
    ChangeAnswer,
    ChangeOutcome,
    ChangeRecord,
    RequestedChangeAnswer,
    RequestReply,
    Role,
    request_ids,
)
from jkz.domain.config import CONFIG_PATHS
from jkz.domain.jobs import WorkInput
from jkz.domain.plan.text import decision_files
from jkz.git.draft import PLAIN, CommitInfo, Draft, File
from jkz.git.masked import MaskedCheckout
from jkz.git.mirror import FetchError
from jkz.git.remote import (
    BranchMovedError,
    PushRefusedError,
    Remote,
    StaleWorkflowError,
    WorkflowTimeoutError,
)
from jkz.git.worktree import remove_folder
from jkz.github.commits import CannotSignError
from jkz.llm.ask import Agents
from jkz.llm.sections import joined


def run_change(
    role: Role, inputs: WorkInput, checkout: MaskedCheckout, agents: Agents, build: BuildContext
) -> ChangeRecord:
    if objection := guards.objection_to_branch(inputs.order, role == "builder"):
        return _refuse_without_asking(checkout, objection)
    # Files from a killed attempt may be half written. Only the checkpoint counts.
    remove_folder(build.folder)
    try:
        build.folder.mkdir(mode=0o700, parents=True)
        with ExitStack() as stack:
            return _Job(role, inputs, checkout, agents, build, stack).run()
    finally:
        remove_folder(build.folder)


def _refuse_without_asking(checkout: MaskedCheckout, reason: str) -> ChangeRecord:
    return ChangeRecord(fate="refused", summary="No model was asked.", start=checkout.head, reason=reason)


@dataclass
class _Job:
    role: Role
    inputs: WorkInput
    start: MaskedCheckout
    agents: Agents
    build: BuildContext
    stack: ExitStack

    def __post_init__(self) -> None:
        build, config, folder = self.build, self.inputs.config, self.build.folder.resolve()
        settings, heartbeat = self.agents.settings, self.agents.journal.heartbeat
        self.order = self.inputs.order
        commit_info = CommitInfo(*build.author, int(time.time()), commit_message(self.role, self.order))
        self.draft = Draft(folder / "git", self.start, commit_info)
        self.remote = Remote(self.draft.git_dir, build.url, build.tokens, settings.stall_seconds, heartbeat)
        self.checkpoints = Checkpoints(build, self.draft, self.remote.fetch)
        self.tester = Tester(
            self.role, self.inputs, build.repository, self.start, self.draft, self.agents, folder, self.stack
        )
        self.session = EditSession(
            self.role, config, self.draft, self.agents, self.checkpoints, self.tester.tools, folder / "files"
        )

    def run(self) -> ChangeRecord:
        if not self.checkpoints.progress.sealed:
            branch = self.order.branch
            if not self.order.branch_exists and self.remote.tip(branch) not in (None, self.draft.start):
                reason = f"The branch {branch} exists already. Rename or delete it."
                return _refuse_without_asking(self.start, reason)
            if stopped := self._edit_until_ready():
                return self._record(*stopped)
            self._seal(*(self._add_decisions() if self.role == "builder" else self._add_tests()))
        try:
            return self._deliver()
        except StaleWorkflowError as error:
            return self._replay() or self._refuse_as_stale(error)
        except WorkflowTimeoutError:
            if record := self._replay():
                return record
            raise

    def _deliver(self) -> ChangeRecord:
        if self.tester.verify_command and not self.checkpoints.progress.verification:
            self.agents.journal.note(self.role, "verifying the change")
            self.checkpoints.save(verification=self.tester.verify())
        return self._push() if self.order.by_writers else self._push_if_approved()

    def _push_if_approved(self) -> ChangeRecord:
        """An approval covers one commit. After a lost checkpoint, the new commit is held for approval too."""
        decision, commit = self.order.diff_decision, self.draft.commit
        if decision and decision.commit == commit:
            if decision.fate == "pushed":
                return self._push()
            return self._record(decision.fate, decision.reason)
        try:
            diff = guards.diff_to_approve(self.draft)
        except guards.CannotShowError as error:
            return self._record("refused", str(error))
        return self._record("held", None).model_copy(update={"commit": commit, "patch": diff})

    def _objections(self) -> list[str]:
        objections = guards.objections_to(self.draft, self.inputs.config)
        if not (objections or self.order.by_writers):
            try:
                guards.diff_to_approve(self.draft)
            except guards.CannotShowError as error:
                return [str(error)]
        return objections

    def _edit_until_ready(self) -> tuple[ChangeOutcome, str] | None:
        """Ask until the change is ready to push. If it cannot be pushed, return (outcome, reason)."""
        while True:
            answer = self.checkpoints.progress.answer or self._ask()
            progress = self.checkpoints.progress
            if answer.root_cause == "wrong_approach" and self.order.may_replan:
                return "replan", "The Doctor found the approach itself to be wrong."
            if answer.status == "BLOCKED":
                return "blocked", f"The {self.role.title()} reported that it cannot do this."
            if not self.draft.view.changes and not progress.unkept:
                return "empty", f"The {self.role.title()} changed no file."
            objections = (*progress.unkept, *self._objections())
            if objections and progress.objections:
                return "refused", "\n".join(objections)
            warning = None if progress.repetition else self._repetition()
            if objections:
                repetition = progress.repetition or warning
                self.checkpoints.save(answer=None, objections=objections, repetition=repetition)
            elif warning:
                self._warn_of_repetition(warning, answer)
            else:
                return None

    def _ask(self) -> ChangeAnswer:
        so_far = progress_message(self.checkpoints.progress, self.draft.view)
        message = joined(task_message(self.role, self.inputs, self.start), so_far)
        return self.session.answer(message, len(self.order.requests))

    def _warn_of_repetition(self, warning: str, answer: ChangeAnswer) -> None:
        commit = self.draft.commit
        self.checkpoints.save(answer=None, repetition=warning)
        try:
            self._ask()
        except ModelUnavailableError:
            raise
        except ModelError:
            # The warning is only advice, so a failure here must not lose a finished fix.
            self.draft.move_to(commit)
            self.checkpoints.save(answer=answer)

    def _repetition(self) -> str | None:
        return guards.repetition_of(self.draft.view, self.order.attempts) if self.role == "doctor" else None

    def _seal(self, *notes: str) -> None:
        """Sign before the checkpoint, so that every attempt shows, verifies and pushes the same commit."""
        deviations = [*self._answer.deviations, *notes]
        try:
            self._sign()
        except CannotSignError as error:
            deviations.append(f"The commit is not signed. {error}")
        answer = self._answer.model_copy(update={"deviations": list(dict.fromkeys(deviations))})
        self.checkpoints.save(sealed=True, answer=answer)

    def _sign(self) -> None:
        self.agents.journal.heartbeat()
        signed = self.build.sign(self.draft)
        try:
            self.remote.fetch(signed)
        except FetchError:
            raise CannotSignError("The copy that GitHub signed could not be fetched.") from None
        if not self.draft.is_same_change(signed):
            raise CannotSignError("GitHub's API did not store the files exactly as they are.")
        self.draft.move_to(signed)

    def _add_decisions(self) -> Iterator[str]:
        plan, issue = self.order.plan, self.order.issue
        records = decision_files(plan, issue, list(self.draft.items), self._read) if plan and issue else {}
        if records and (objection := self._add(records)):
            yield f"jkz left out the plan's decision records. {objection}"

    def _read(self, path: str) -> str:
        """Decode a file so that `_add` writes the same bytes back, whatever their encoding."""
        return self.draft.content(path).decode(errors="surrogateescape")

    def _add_tests(self) -> Iterator[str]:
        """Commit the prover's tests over the Doctor's versions, except those already on the branch."""
        for finding in self.order.findings:
            if (test := finding.regression_test) and test.path not in self.draft.original:
                self.agents.journal.note(self.role, f"running the test of {finding.id}")
                if objection := self.tester.objection_to_test(finding) or self._add(
                    {test.path: test.content}
                ):
                    yield f"jkz left out the test of {finding.id}. {objection}"

    def _add(self, files: Mapping[str, str]) -> str | None:
        """Add jkz's own files. On an objection, undo that and return it, so that the model's work is kept."""
        without = self.draft.commit
        self.draft.put(
            {path: File(text.encode(errors="surrogateescape"), PLAIN) for path, text in files.items()}
        )
        if objections := self._objections():
            self.draft.move_to(without)
        return next(iter(objections), None)

    def _push(self) -> ChangeRecord:
        draft = self.draft
        self.agents.journal.note(self.role, "pushing the change")
        try:
            self.remote.push(self.order.branch, draft.start, draft.commit, not self.order.branch_exists)
        except BranchMovedError as error:
            return self._record("overtaken", str(error))
        except StaleWorkflowError:
            raise
        except PushRefusedError as error:
            return self._refuse(error)
        return self._record("pushed", None)

    def _replay(self) -> ChangeRecord | None:
        """Move a new branch's commit to the default branch's tip. Return None if that cannot help.

        The result is a new commit, so it is checked, signed, verified and held for approval like the first.
        """
        draft, default = self.draft, self.order.default_branch
        tip = None if self.order.branch_exists else self.remote.tip(default)
        if tip is None or tip == draft.start:
            return None
        self.remote.fetch(tip)
        if draft.differs_at(tip, CONFIG_PATHS):
            # This job has the old configuration, which may protect fewer paths or verify less.
            reason = f"GitHub takes the change only on top of the newest {default}, with a new configuration."
            return self._record("refused", reason)
        if not draft.replay_on(tip):
            reason = f"GitHub takes the change only on top of the newest {default}, with which it conflicts."
            return self._record("refused", reason)
        # The last result was for other files.
        self.checkpoints.progress = self.checkpoints.progress.model_copy(update={"verification": None})
        if not draft.view.changes:
            return self._record("empty", f"The change has reached {default} meanwhile.")
        if objections := self._objections():
            return self._record("refused", "\n".join(objections))
        self._seal(
            f"jkz replayed the change on the newest {default}, since GitHub refused it on an older one."
        )
        try:
            return self._deliver()
        except StaleWorkflowError:
            raise FetchError(f"A workflow file changed on {default} again during the push.") from None

    def _refuse_as_stale(self, error: StaleWorkflowError) -> ChangeRecord:
        """jkz never rewrites a branch, and may not merge a workflow file into one. A person has to."""
        if not self.order.branch_exists:
            return self._refuse(error)
        reason = (
            f"GitHub refuses an App's push while the branch is behind {self.order.default_branch} on a "
            "workflow file. Update the branch, and ask for this again."
        )
        return self._record("refused", reason).model_copy(update={"branch_is_stale": True})

    def _refuse(self, error: PushRefusedError) -> ChangeRecord:
        return self._record("refused", self.draft.view.mask(f"The server refused the push: {error}"))

    @property
    def _answer(self) -> ChangeAnswer:
        assert self.checkpoints.progress.answer
        return self.checkpoints.progress.answer

    def _replies(self) -> dict[str, RequestReply]:
        answer, requests = self._answer, self.order.requests
        keys = dict(zip(request_ids(len(requests)), (each.remark.key for each in requests), strict=True))
        replies = answer.replies if isinstance(answer, RequestedChangeAnswer) else []
        return {keys[reply.request_id]: reply for reply in replies}

    def _record(self, fate: ChangeOutcome, reason: str | None) -> ChangeRecord:
        progress, view, role = self.checkpoints.progress, self.draft.view, self.role
        return ChangeRecord(
            fate=fate,
            summary=view.mask(self._answer.summary),
            deviations=tuple(map(view.mask, self._answer.deviations)),
            root_cause=self._answer.root_cause,
            replies=self._replies(),
            start=self.draft.start,
            head=self.draft.commit if fate == "pushed" else None,
            reason=reason,
            patch=guards.patch_text(view),
            patch_digest=guards.patch_digest(view),
            repetition=self._repetition(),
            verification=progress.verification,
            models={role: ", ".join(dict.fromkeys(progress.models))},
            backends={role: ", ".join(dict.fromkeys(progress.backends))},
            usage={role: progress.usage},
        )
