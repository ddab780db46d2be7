"""Preparing a set. Every change is refused once the set has been played."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User

from quiz.classroom.errors import Refused
from quiz.classroom.models import PoemSet, Room, Slot
from quiz.common.db import writing
from quiz.play.guesses import erase_guesses
from quiz.play.models import Guess
from quiz.poems.catalogue import add_private_passage
from quiz.poems.choices import Length, Provenance
from quiz.poems.dealing import NotEnoughPoems, deal_set
from quiz.poems.levels import default_level
from quiz.poems.models import Passage, Poem

# With a discussion and a second vote in some, six rounds fill half a lesson.
DEFAULT_ROUNDS = 6
MAX_ROUNDS = 30
_FROZEN = "This set has been played, so it cannot change. Make a copy to edit."


def deal_new_set(
    *,
    teacher: User,
    title: str = "",
    level: str = "",
    length: str = Length.QUATRAIN,
    shelf: str = "",
    rounds: int = DEFAULT_ROUNDS,
) -> tuple[PoemSet, list[int]]:
    """Return a set and its passages' ids, for `save_set`. It stores nothing."""
    poem_set = PoemSet(
        teacher=teacher,
        title=title or f"Set {teacher.poem_sets.count() + 1}",
        level=level or default_level(),
        length=length,
        shelf=shelf,
    )
    passages = deal(poem_set, rounds)
    # A lesson needs both kinds to compare. Past two rounds, knowing that gives little away.
    while rounds > 2 and len({passage.poem.origin for passage in passages}) == 1:
        passages = deal(poem_set, rounds)
    return poem_set, [passage.pk for passage in passages]


@writing()
def save_set(poem_set: PoemSet, passage_ids: Iterable[int]) -> PoemSet:
    poem_set.save()
    Slot.objects.bulk_create(
        Slot(poem_set=poem_set, position=position, passage_id=pk)
        for position, pk in enumerate(passage_ids)
    )
    return poem_set


def copy_set(*, poem_set: PoemSet) -> PoemSet:
    copy = PoemSet(
        teacher=poem_set.teacher,
        title=f"{poem_set.title[:70]} (copy)",
        level=poem_set.level,
        length=poem_set.length,
        shelf=poem_set.shelf,
    )
    return save_set(copy, poem_set.slots.values_list("passage", flat=True))


def deal(poem_set: PoemSet, count: int, *, length: str = "", origin: str = "") -> list[Passage]:
    """Deal passages of a set's kind, from poems that it does not hold.

    It reads the whole catalogue, so call it before `writing`, which makes every vote wait.
    """
    held = poem_set.slots.values_list("passage__poem", flat=True) if poem_set.pk else ()
    try:
        return deal_set(
            level=poem_set.level,
            length=length or poem_set.length,
            shelf=poem_set.shelf,
            count=count,
            origin=origin,
            exclude=set(held),
        )
    except NotEnoughPoems as error:
        raise Refused(str(error)) from error


@writing()
def rename_set(*, poem_set: PoemSet, title: str) -> None:
    PoemSet.objects.filter(pk=poem_set.pk).update(title=title)


def add_dealt_poem(*, poem_set: PoemSet) -> Slot:
    with _dealing_into(poem_set) as passage:
        return _append(poem_set, passage)


@writing()
def add_own_poem(*, poem_set: PoemSet, poem: Poem) -> Slot:
    _unfrozen(poem_set)
    return _append(poem_set, add_private_passage(poem=poem))


def swap_poem(*, slot: Slot) -> None:
    """Deal another in its place, of the same origin, so that the teacher's balance holds."""
    old = slot.passage
    with _dealing_into(slot.poem_set, origin=old.poem.origin) as new:
        Slot.objects.filter(pk=slot.pk).update(passage=new)
        delete_unused_private_poems(passage_ids=[old.pk])


@writing()
def move_poem(*, slot: Slot, by: int) -> None:
    _unfrozen(slot.poem_set)
    slots = list(slot.poem_set.slots.all())
    if slot in slots:
        place = slots.index(slot)
        slots.insert(max(0, place + by), slots.pop(place))
        _put_in_order(slots)


@writing()
def shuffle_poems(*, poem_set: PoemSet) -> None:
    _unfrozen(poem_set)
    slots = list(poem_set.slots.all())
    _put_in_order(random.sample(slots, len(slots)))


@writing()
def remove_poem(*, slot: Slot) -> None:
    _unfrozen(slot.poem_set)
    if slot.poem_set.slots.count() == 1:
        raise Refused("A set needs at least one poem. Add another before you remove this one.")
    slot.delete()
    delete_unused_private_poems(passage_ids=[slot.passage_id])


@writing()
def delete_set(*, poem_set: PoemSet) -> None:
    if poem_set.rooms.exists():
        raise Refused("A room uses this set. Delete its rooms first.")
    passage_ids = list(poem_set.slots.values_list("passage", flat=True))
    poem_set.delete()
    delete_unused_private_poems(passage_ids=passage_ids)


@writing()
def delete_unused_private_poems(*, passage_ids: Iterable[int]) -> None:
    """Delete those of these passages' poems that are private and in no set or round."""
    unused = Passage.objects.filter(
        pk__in=list(passage_ids), poem__provenance=Provenance.PRIVATE, slots=None, rounds=None
    )
    if poem_ids := list(unused.values_list("poem", flat=True)):
        erase_guesses(guesses=Guess.objects.filter(poem__in=poem_ids))
        Poem.objects.filter(pk__in=poem_ids).delete()


@contextmanager
def _dealing_into(poem_set: PoemSet, *, origin: str = "") -> Iterator[Passage]:
    """Deal one passage, and only then lock the set."""
    if poem_set.frozen:
        raise Refused(_FROZEN)
    [passage] = deal(poem_set, 1, origin=origin)
    with writing():
        _unfrozen(poem_set)
        if poem_set.slots.filter(passage__poem=passage.poem_id).exists():
            raise Refused("The set changed at the same moment. Try again.")
        yield passage


def _unfrozen(poem_set: PoemSet) -> None:
    # A waiting room's projector says how many rounds there are. Rooms are locked before sets.
    Room.objects.filter(poem_set=poem_set, round_count=0).touch()
    if not PoemSet.objects.select_for_update().filter(pk=poem_set.pk, frozen=False).first():
        raise Refused(_FROZEN)


def _append(poem_set: PoemSet, passage: Passage) -> Slot:
    positions = list(poem_set.slots.values_list("position", flat=True))
    if len(positions) >= MAX_ROUNDS:
        raise Refused(f"A set holds at most {MAX_ROUNDS} poems.")
    return poem_set.slots.create(position=max(positions, default=0) + 1, passage=passage)


def _put_in_order(slots: list[Slot]) -> None:
    for position, slot in enumerate(slots):
        slot.position = position
    Slot.objects.bulk_update(slots, ["position"])
