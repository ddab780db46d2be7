"""A room's marks, for the teacher's report and its exports. A missed round is None, never 0."""

from collections.abc import Iterator
from typing import NamedTuple

from quiz.classroom import reads
from quiz.classroom.choices import Phase
from quiz.classroom.evidence import Share
from quiz.classroom.models import Answer, Room, Round, Student
from quiz.play.choices import Cue

Row = list[object]


class Marks(NamedTuple):
    student: Student
    # Whether their last vote in each round was right.
    rounds: list[bool | None]

    @property
    def score(self) -> Share:
        return Share(self.rounds.count(True), len(self.rounds) - self.rounds.count(None))

    @property
    def missing(self) -> int:
        return self.rounds.count(None)

    @property
    def attendance(self) -> str:
        if self.student.removed:
            return "removed"
        return "joined" if self.student.joined_at else "did not join"


def played_rounds(room: Room) -> list[Round]:
    return [round_ for round_ in reads.rounds(room.pk) if not round_.in_contest]


def is_finished(room: Room, round_: Round | None = None) -> bool:
    """Whether no more answers can come, to one round or to the room's whole set."""
    if room.over:
        return True
    if round_ is not None:
        return round_.revealed
    # A lesson that finished early cannot go back to its rounds, though a contest may follow.
    if {room.phase, room.phase_before_contest} & {Phase.CLOSING, Phase.RULES}:
        return True
    return 0 < room.round_count == room.rounds.filter(in_contest=False, revealed=True).count()


def mark_book(room: Room, rounds: list[Round]) -> list[Marks]:
    answers = Answer.objects.filter(round__in=rounds).order_by("attempt")
    rows = answers.values_list("student", "round", "guess__answer", "guess__origin")
    right = {(student, round_): answer == origin for student, round_, answer, origin in rows}
    return [
        Marks(student, [right.get((student.pk, round_.pk)) for round_ in rounds])
        for student in roll(room)
    ]


def roll(room: Room) -> list[Student]:
    """The class list in the teacher's own order, then the others by nickname."""
    return sorted(room.students.order_by("pk"), key=lambda s: "" if s.name else s.nickname)


def by_student(room: Room) -> Iterator[Row]:
    rounds, status = played_rounds(room), _status(is_finished(room))
    yield [
        *("Name", "Nickname", "Attendance", "Right", "Answered", "Missing", "Percent right"),
        *(f"Round {r.number}{'' if is_finished(room, r) else ' (unfinished)'}" for r in rounds),
        *("Rule for spotting a machine", "Room status"),
    ]
    for marks in mark_book(room, rounds):
        student, score = marks.student, marks.score
        yield [
            *(student.name or None, student.nickname, marks.attendance),
            score.part if score.whole else None,
            *(score.whole, marks.missing, score.percent if score.whole else None),
            *(None if right is None else int(right) for right in marks.rounds),
            *(student.rule or None, status),
        ]


def by_answer(room: Room) -> Iterator[Row]:
    yield [
        *("Name", "Nickname", "Removed", "Part", "Round", "Vote", "First line", "Author", "Origin"),
        *("Answer", "Right", "Marked line", "Marked words", "Cue", "Reason", "Knew the poem"),
        *(f"Time ({room.time_zone})", "Round status"),
    ]
    students = room.students.in_bulk()
    for round_ in reads.rounds(room.pk):
        poem, lines = round_.passage.poem, round_.passage.lines
        about = [lines[0], poem.author, poem.origin]
        status = _status(is_finished(room, round_))
        for answer in round_.answers.select_related("guess").order_by("attempt", "student"):
            student, guess = students.get(answer.student_id) or answer.student, answer.guess
            line = guess.marked_line
            yield [
                *(student.name or None, student.nickname, int(student.removed)),
                *("contest" if round_.in_contest else "set", round_.number, answer.attempt),
                *(*about, guess.answer, int(guess.right)),
                *((None, None) if line is None else (line + 1, lines[line])),
                *(Cue(guess.cue).label if guess.cue else None, answer.reason or None),
                int(guess.knew),
                guess.created_at.astimezone(room.zone).replace(tzinfo=None, microsecond=0),
                status,
            ]


def _status(finished: bool) -> str:
    return "finished" if finished else "unfinished"
