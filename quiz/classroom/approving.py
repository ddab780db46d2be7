"""The teacher's say over what students wrote, before any of it is projected."""

from typing import NamedTuple

from django.db.models import Case, F, QuerySet, When
from django.utils import timezone

from quiz.classroom.choices import Approval, Phase
from quiz.classroom.errors import Refused
from quiz.classroom.models import Answer, Entry, Room, Student
from quiz.classroom.rooms import changing

# The desk lists this many at a time, and more as the teacher hides some.
ON_THE_DESK = 60
ON_THE_PROJECTOR = {"reason": 3, "rule": 8}
_COLUMNS = {
    "reason": ["student__nickname", "reason", "guess__answer"],
    "entry": ["student__nickname", "passage__text"],
    "rule": ["nickname", "rule"],
}


class Offer(NamedTuple):
    """A reason, a rule or a contest entry."""

    kind: str
    pk: int
    approval: str
    nickname: str
    text: str
    vote: str = ""


def offers(room: Room) -> list[Offer]:
    """What students have sent for the screen now showing, oldest first, the hidden last."""
    if not (kind := _kind(room)):
        return []
    # Every entry must be reachable, or its maker could not win.
    limit = None if kind == "entry" else ON_THE_DESK
    hidden_last = Case(When(approval=Approval.HIDDEN, then=1), default=0)
    return [Offer(kind, *row) for row in _rows(room, kind).order_by(hidden_last, "pk")[:limit]]


def projected(room: Room) -> list[Offer]:
    """The reasons or rules that were approved last, as many as the projector has room for."""
    if (kind := _kind(room)) not in ON_THE_PROJECTOR:
        return []
    approved = _rows(room, kind).filter(approval=Approval.APPROVED)
    latest = approved.order_by(F("approved_at").desc(nulls_last=True), "-pk")
    return [Offer(kind, *row) for row in latest[: ON_THE_PROJECTOR[kind]]][::-1]


def set_approval(*, room: Room, kind: str, pks: list[int], approval: str) -> None:
    with changing(room, for_students=kind == "entry"):
        if kind == "entry" and room.phase != Phase.FORGING:
            raise Refused("The contest’s entries can no longer change.")
        when = {} if kind == "entry" else {"approved_at": timezone.now()}
        _sent(room, kind).filter(pk__in=pks).update(approval=approval, **when)


def _kind(room: Room) -> str:
    if room.in_a_round:
        return "reason"
    if room.phase == Phase.FORGING:
        return "entry"
    return "rule" if room.phase in (Phase.CLOSING, Phase.RULES) else ""


def _rows(room: Room, kind: str) -> QuerySet:
    rows = _sent(room, kind)
    if kind == "reason":
        rows = rows.filter(round__number=room.round_number)
    return rows.values_list("pk", "approval", *_COLUMNS[kind])


def _sent(room: Room, kind: str) -> QuerySet:
    if kind == "reason":
        return Answer.objects.filter(round__room=room, student__removed=False).exclude(reason="")
    if kind == "rule":
        return Student.objects.filter(room=room, removed=False).exclude(rule="")
    return Entry.objects.filter(student__room=room, student__removed=False)
