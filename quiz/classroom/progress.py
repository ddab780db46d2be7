"""One student's way through a room: what they said, what they may know, and what comes next."""

import random
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from quiz.classroom import reads
from quiz.classroom.evidence import Share
from quiz.classroom.models import Answer, Entry, Round, Student
from quiz.common.prepared import prepared


class Vote(NamedTuple):
    number: int
    attempt: int
    answer: str
    origin: str
    marked_line: int | None
    revealed: bool
    in_contest: bool

    @property
    def right(self) -> bool:
        return self.answer == self.origin


@prepared
def _votes(student_id: int) -> QuerySet:
    return (
        Answer.objects.filter(student=student_id)
        .order_by("attempt")
        .values_list(
            "round__number",
            "attempt",
            "guess__answer",
            "guess__origin",
            "guess__marked_line",
            "round__revealed",
            "round__in_contest",
        )
    )


class Progress:
    def __init__(self, student: Student) -> None:
        self.student, self.room = student, student.room
        # The last vote in each round, by the round's number.
        self.votes = {row[0]: Vote(*row) for row in _votes(student.pk)}

    def may_know(self, round_: Round | Vote) -> bool:
        """The one rule for whether this student may be told a round's answer."""
        if self.student.removed:
            return False
        if self.room.homework:
            return self.room.over or (self.room.answers_at_once and round_.number in self.votes)
        return round_.revealed

    @property
    def score(self) -> Share:
        """Of the rounds that they answered. A round that they missed is not a wrong answer."""
        known = [v for v in self.votes.values() if self.may_know(v) and not v.in_contest]
        return Share(sum(vote.right for vote in known), len(known))

    @cached_property
    def own_pace(self) -> list[int]:
        """The numbers of the rounds that they take at their own pace, in their own order."""
        if self.room.homework:
            return list(range(1, self.room.round_count + 1))
        own = Entry.objects.filter(student=self.student).values("passage")
        rounds = self.room.rounds.filter(in_contest=True).exclude(passage__in=own)
        numbers = list(rounds.values_list("number", flat=True))
        # If time runs out, no entry has had fewer judges just for coming last.
        random.Random(self.student.pk).shuffle(numbers)
        return numbers

    def review(self, *, contest: bool) -> list[tuple[Round, Vote | None]]:
        rounds = (r for r in reads.rounds(self.room.pk) if r.in_contest == contest)
        return [(r, self.votes.get(r.number)) for r in rounds if self.may_know(r)]
