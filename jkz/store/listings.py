"""Comparing GitHub's list of a repository's open pull requests with the record."""

from collections.abc import Mapping

from sqlalchemy import Connection, select, update

from jkz.store.subjects import Subject, mark
from jkz.store.tables import claims, subjects


def mark_changed(connection: Connection, repository_id: int, listed: Mapping[int, str]) -> list[Subject]:
    """Mark what is new, changed, no longer open, green, or stopped by an error.

    `listed` gives each open pull request a text that changes whenever the pull request does.
    """
    ours = (subjects.c.repository_id == repository_id) & subjects.c.number.is_not(None)
    of_interest = subjects.c.listed_as.is_not(None) | subjects.c.error.is_not(None)
    rows = connection.execute(select(subjects).where(ours, of_interest)).all()
    before = {row.number: row.listed_as for row in rows}
    numbers = {number for number in {*before, *listed} if before.get(number) != listed.get(number)}
    numbers |= {row.number for row in rows if row.error}
    for claim in connection.execute(select(claims).where(claims.c.repository_id == repository_id)):
        number = Subject.of(claim.subject).number
        if number and (claim.conclusion == "success" or number not in listed):
            numbers.add(number)

    woken = [Subject(repository_id, number) for number in sorted(numbers)]
    for subject in woken:
        mark(connection, subject)
        listed_as = listed.get(subject.number or 0)
        connection.execute(update(subjects).where(subjects.c.key == subject.key).values(listed_as=listed_as))
    queue = Subject(repository_id, topic="queue")
    if connection.scalar(select(claims.c.sha).where(claims.c.subject == queue.key).limit(1)):
        mark(connection, queue)
        woken.append(queue)
    return woken
