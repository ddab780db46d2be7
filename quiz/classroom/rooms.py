"""A room's life: opened, started, closed, and then expired or deleted."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db.models import CharField, OuterRef, Subquery, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from quiz.classroom import codes
from quiz.classroom.choices import Phase
from quiz.classroom.errors import Refused
from quiz.classroom.models import Answer, Entry, PoemSet, Room, Round
from quiz.classroom.models.rooms import NAMES_KEPT_FOR
from quiz.classroom.sets import delete_unused_private_poems
from quiz.common.db import writing
from quiz.common.identity import new_player
from quiz.play.guesses import set_player
from quiz.play.models import Guess
from quiz.poems.holds import hold, release

# Long enough to finish a lesson in next week's class.
LIVE_ROOM_LASTS = timedelta(days=8)


@contextmanager
def changing(room: Room, *, for_students: bool = True) -> Iterator[None]:
    """Lock and reload a room, then save it and have its screens redrawn."""
    with writing():
        if not Room.objects.filter(pk=room.pk).touch():
            raise Refused("This room has been deleted.")
        room.refresh_from_db()
        yield
        room.step += for_students
        room.save()


@writing()
def open_live_room(*, poem_set: PoemSet, time_zone: str = "UTC") -> Room:
    return _open(poem_set, time_zone=time_zone, closes_at=timezone.now() + LIVE_ROOM_LASTS)


@writing()
def open_homework(
    *, poem_set: PoemSet, name: str, closes_at: datetime, time_zone: str, answers_at_once: bool
) -> Room:
    room = _open(
        poem_set,
        phase=Phase.HOMEWORK,
        name=name,
        closes_at=closes_at,
        time_zone=time_zone,
        answers_at_once=answers_at_once,
    )
    with changing(room):
        start(room)
        room.rounds.update(opened=True)
    return room


def start(room: Room) -> None:
    """Freeze a room's set and copy it into rounds, once. Call it inside `changing`."""
    if room.round_count:
        return
    PoemSet.objects.filter(pk=room.poem_set_id).update(frozen=True)
    rounds = Round.objects.bulk_create(
        Round(room=room, number=number, passage_id=slot.passage_id)
        for number, slot in enumerate(room.poem_set.slots.all(), 1)
    )
    room.round_count = len(rounds)
    hold_poems(room)


def hold_poems(room: Room) -> None:
    """Keep solo play and the hall of fame from giving away this room's answers."""
    places = room.rounds if room.round_count else room.poem_set.slots
    poem_ids = places.values_list("passage__poem", flat=True)
    hold(holder=room.game, poem_ids=poem_ids, until=room.closes_at)


def change_homework(
    *, room: Room, name: str, closes_at: datetime, time_zone: str, answers_at_once: bool
) -> None:
    with changing(room):
        if room.over and closes_at > timezone.now():
            _reopen(room)
        room.name, room.closes_at, room.time_zone = name, closes_at, time_zone
        room.answers_at_once = answers_at_once
        hold_poems(room)


def _reopen(room: Room) -> None:
    if room.expired:
        raise Refused("This homework has expired. Set it again for a new room.")
    # The answers have been open to the whole class, so no later vote is a fair one.
    room.rounds.update(swayed=True)
    # Those who first came while it was closed have seats, and can now answer.
    room.students.filter(joined_at=None).exclude(player="").update(joined_at=timezone.now())


def change_live_room(*, room: Room, name: str, timer_seconds: int) -> None:
    with changing(room):
        if timer_seconds != room.timer_seconds:
            room.timer_seconds = timer_seconds
            wind_timer(room)
        room.name = name


def wind_timer(room: Room) -> None:
    timed = room.timer_seconds and room.voting
    room.vote_ends_at = timezone.now() + timedelta(seconds=room.timer_seconds) if timed else None


def set_locked(*, room: Room, locked: bool) -> None:
    with changing(room, for_students=False):
        room.locked = locked


def close(room: Room) -> None:
    """Call it inside `changing`."""
    room.closes_at = timezone.now()
    release(holder=room.game)


def delete_room(*, room: Room) -> None:
    """Delete a room with its students and all that they wrote. Their guesses stay, anonymous."""
    with writing():
        Room.objects.filter(pk=room.pk).touch()
        entries = list(Entry.objects.filter(student__room=room).values_list("passage", flat=True))
        release(holder=room.game)
        _forget_browsers(room)
        room.delete()
        delete_unused_private_poems(passage_ids=entries)


def expire_next_room() -> bool:
    """Strip one long-closed room of all that could identify a student. Say if there was one."""
    due = Room.objects.filter(expired=False, closes_at__lte=timezone.now() - NAMES_KEPT_FOR)
    if (room := due.first()) is None:
        return False
    with changing(room):
        room.students.update(name="", code=None, player="", rule="")
        room.devices.all().delete()
        _forget_browsers(room)
        Answer.objects.filter(round__room=room).update(reason="")
        room.code, room.expired = None, True
    return True


def _forget_browsers(room: Room) -> None:
    """Give each student's guesses an id that no browser holds."""
    student = Subquery(Answer.objects.filter(guess=OuterRef("pk")).values("student"))
    stand_in = Concat(Cast(student, CharField()), Value(f"-{new_player()}"))
    set_player(guesses=Guess.objects.filter(class_answer__round__room=room), player=stand_in)


def _open(poem_set: PoemSet, **fields: object) -> Room:
    while Room.objects.filter(code=(code := codes.new_code(codes.ROOM_CODE_LENGTH))).exists():
        pass
    room = Room.objects.create(teacher=poem_set.teacher, poem_set=poem_set, code=code, **fields)
    hold_poems(room)
    return room
