"""What a student sends: votes with their evidence, and a rule for spotting a machine."""

from datetime import timedelta

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from quiz.classroom.choices import VOTING, Approval, Phase
from quiz.classroom.errors import Refused
from quiz.classroom.models import Entry, PoemSet, Room, Round, Student
from quiz.common.db import writing
from quiz.common.prepared import prepared
from quiz.play.choices import Setting, Uncounted
from quiz.play.guesses import record_guess

# A vote tapped in the last second of a timer still has to cross the school's network.
TIMER_GRACE = timedelta(seconds=3)

# Plain SQL, because a whole class runs these at once and building them costs more than running.
_TOUCH = "UPDATE classroom_room SET version = version + 1 WHERE id = %s RETURNING step"
_INSERT = """INSERT INTO classroom_answer
    (student_id, round_id, attempt, guess_id, reason, approval) VALUES (%s, %s, %s, %s, %s, %s)
    ON CONFLICT DO NOTHING"""


@prepared
def _round(room_id: int, number: int) -> QuerySet[Round]:
    rounds = Round.objects.filter(room=room_id, number=number)
    return rounds.select_related("passage__poem__poet").defer(
        "passage__poem__record", "passage__poem__settings", "passage__poem__shipped"
    )


def find_round(room: Room, number: int) -> Round | None:
    return next(iter(_round(room.pk, number)), None)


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
    with writing(), connection.cursor() as cursor:
        # This locks the room, so a vote lands wholly before the teacher's next move or after it.
        cursor.execute(_TOUCH, [student.room_id])
        if cursor.fetchone() != (student.room.step,):
            _reload(student)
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
            level=_level(student.room.poem_set_id)[0][0],
            setting=Setting.CLASS,
            answer=answer,
            marked_line=marked_line,
            cue=cue,
            knew=knew,
            uncounted=Uncounted.PREVIEW if preview else _circumstance(round_),
        )
        cursor.execute(
            _INSERT, [student.pk, round_.pk, attempt, guess.pk, reason, Approval.WAITING.value]
        )


@writing()
def give_rule(*, student: Student, rule: str) -> None:
    """Store the answer to the exit question. The first stays, so what is approved is what shows."""
    Room.objects.filter(pk=student.room_id).touch()
    _reload(student)
    if student.rule:
        return
    asked = student.room.phase in (Phase.CLOSING, Phase.RULES, Phase.HOMEWORK)
    if student.removed or student.room.over or not asked:
        raise Refused("The exit question is not open just now.")
    student.rule, student.approval = rule, Approval.WAITING
    student.save(update_fields=["rule", "approval"])


@prepared
def _level(poem_set_id: int) -> QuerySet[PoemSet, tuple[str]]:
    return PoemSet.objects.filter(pk=poem_set_id).values_list("level")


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
