"""Learns lessons from a pull request's stored records, at the end of its reconcile."""

from sqlalchemy import Engine

from jkz.db import lessons
from jkz.domain.memory.evidence import Observation, new_evidence, unread_rounds
from jkz.domain.memory.reinforcing import apply_evidence
from jkz.domain.reconcile.view import View


def learn(engine: Engine, view: View) -> None:
    """A failure stores nothing, so the pull request's next reconcile learns the same lessons."""
    pull, subject, stored = view.snapshot.pull, view.subject, view.stored
    if not (pull and subject.repository_id and view.snapshot.usable_config.review.memory):
        return
    if not any(round_.history for round_ in stored.rounds):
        return
    labels = (*pull.labels, *(stored.run.labels if stored.run else ()))
    here = Observation(subject.repository_id, view.snapshot.number, view.now, labels)
    with lessons.ignoring_errors("learned"), lessons.own_transaction(engine) as connection:
        sources = lessons.load_lesson_sources(connection, subject)
        unread = lessons.load_reviewed(connection, unread_rounds(pull, stored, sources))
        learned = new_evidence(pull, stored, unread, sources, here)
        # Save these first. Their keys are unique, so one of two concurrent reconciles fails here.
        lessons.save_lesson_sources(connection, subject, learned.keys)
        if not learned.evidence:
            return
        before = lessons.lock_lessons(connection, here.repository_id)
        after = apply_evidence(before, learned.evidence, sources, view.now)
        for lesson_id in {lesson.id for lesson in before} - {lesson.id for lesson in after}:
            lessons.forget_lesson(connection, lesson_id)
        for lesson in set(after) - set(before):
            lessons.save_lesson(connection, lesson)
