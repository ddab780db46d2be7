"""What a student sends: votes with their evidence, and a rule for spotting a machine."""

from datetime import timedelta

from django.utils import timezone

from quiz.classroom import reads
from quiz.classroom.choices import VOTING, Approval, Phase
from quiz.classroom.errors import Refused
from quiz.classroom.models import Entry, Room, Round, Student
from quiz.common.batches import shares_a_commit
from quiz.common.db import writing
from quiz.common.prepared import planned_cursor
from quiz.play.choices import Setting, Uncounted
from quiz.play.guesses import record_guess

# A vote tapped in the last second of a timer still has to cross the school's network.
TIMER_GRACE = timedelta(seconds=3)

# Plain SQL, because a whole class runs these at once and building them costs more than running.
_TOUCH = "UPDATE classroom_room SET version = version + 1 WHERE id = %s RETURNING step"
_INSERT = """INSERT INTO classroom_answer
    (student_id, round_id, attempt, guess_id, reason, approval) VALUES (%s, %s, %s, %s, %s, %s)
    ON CONFLICT DO NOTHING"""
_FIRST_RULE = "UPDATE classroom_student SET rule = %s, approval = %s WHERE id = %s AND rule = ''"


def find_round(room: Room, number: int) -> Round | None:
    return next(iter(reads.round_by_number(room.pk, number)), None)


@shares_a_commit
def cast_vote(
    *,
    student: Student,
    number: int,
    attempt: int,
    answer: str,
    marked_line: int | None = None,
    cue: str = "",
    reason: str = "",
    knew: bool = False,
    preview: bool = False,
) -> None:
    """Store a vote. Sent again, even after the round has moved on, it changes nothing."""
    _lock_room(student)
    round_ = find_round(student.room, number)
    if round_ is None or not _is_open(student, round_, attempt):
        if student.answers.filter(round__number=number, attempt=attempt).exists():
            return
        raise Refused("Voting had closed, so that vote was not counted.")
    if marked_line is not None and marked_line >= len(round_.passage.lines):
        raise Refused("This poem has no such line. Please vote again.")
    guess = record_guess(
        player=student.player,
        game=student.room.game,
        round_number=number,
        attempt=attempt,
        passage=round_.passage,
        level=reads.level(student.room.poem_set_id)[0][0],
        setting=Setting.CLASS,
        answer=answer,
        marked_line=marked_line,
        cue=cue,
        knew=knew,
        uncounted=Uncounted.PREVIEW if preview else _circumstance(round_),
    )
    with planned_cursor() as cursor:
        cursor.execute(
            _INSERT, [student.pk, round_.pk, attempt, guess.pk, reason, Approval.WAITING.value]
        )


@writing()
def give_rule(*, student: Student, rule: str) -> None:
    """Store the answer to the exit question. The first stays, so what is approved is what shows."""
    _lock_room(student)
    if student.rule:
        return
    asked = student.room.phase in (Phase.CLOSING, Phase.RULES, Phase.HOMEWORK)
    if student.removed or student.room.over or not asked:
        raise Refused("The exit question is not open just now.")
    with planned_cursor() as cursor:
        cursor.execute(_FIRST_RULE, [rule, Approval.WAITING.value, student.pk])
        if cursor.rowcount:
            student.rule = rule
        else:
            _reload(student)


def _lock_room(student: Student) -> None:
    """So that what a student sends lands wholly before the teacher's next move or after it."""
    with planned_cursor() as cursor:
        cursor.execute(_TOUCH, [student.room_id])
        if cursor.fetchone() != (student.room.step,):
            _reload(student)


def _reload(student: Student) -> None:
    try:
        student.refresh_from_db(from_queryset=Student.objects.select_related("room"))
    except Student.DoesNotExist:
        raise Refused("This room has been deleted.") from None


def _is_open(student: Student, round_: Round, attempt: int) -> bool:
    room = student.room
    if student.removed or room.over or attempt != room.attempt:
        return False
    if room.phase in VOTING:
        in_time = room.vote_ends_at is None or timezone.now() <= room.vote_ends_at + TIMER_GRACE
        return in_time and round_.number == room.round_number
    if room.phase == Phase.JUDGING:
        own = Entry.objects.filter(student=student, passage=round_.passage_id)
        return round_.in_contest and not own.exists()
    return room.homework


def _circumstance(round_: Round) -> str:
    if round_.in_contest:
        return Uncounted.PRIVATE
    return Uncounted.SECOND_VOTE if round_.swayed else ""
