"""Dealing from the poems in the database, for a solo round or a class's set."""

import time
from collections.abc import Collection
from datetime import date
from random import Random, SystemRandom
from typing import NamedTuple

from django.db.models import QuerySet

from quiz.common.prepared import prepared
from quiz.poems.choices import Level, Origin, Provenance
from quiz.poems.deck import Card, Deck, Pair
from quiz.poems.models import Passage, Poem
from quiz.poems.models.poems import PoemQuerySet

DECK_SECONDS = 2
_decks: dict[tuple[str, str], tuple[float, Deck]] = {}


class NotEnoughPoems(Exception):
    """The message is fit to show."""

    def __init__(self) -> None:
        super().__init__(
            "There are not enough poems of that kind just now. "
            "Try fewer rounds, another shelf or another machine."
        )


class Dealt(NamedTuple):
    passage_id: int
    poem_id: int
    fresh: bool
    repeat: bool


def load_deck(*, level: str, length: str, pairing: int, poems: PoemQuerySet | None = None) -> Deck:
    """A deck of the real poems and one level's, out of `poems` or all that may be dealt."""
    poems = Poem.objects.dealable() if poems is None else poems
    scored = poems.filter(level=level).with_promise()
    promises = dict(scored.values_list("pk", "promise"))  # type: ignore[misc]
    rows = (
        poems.filter(level__in=["", level], passages__length=length, passages__current=True)
        .order_by("pk", "passages__start")
        .values_list(
            "pk", "origin", "shelf", "poet", "fresh", "provenance", "passages__start", "passages"
        )
    )
    cards: dict[int, Card] = {}
    for pk, origin, shelf, poet, fresh, provenance, start, passage_id in rows:
        if pk not in cards:
            # Only the pool favours its best. Guests' figures are compared whole, so all are equal.
            pooled = provenance == Provenance.GENERATED
            promise = promises.get(pk, 1.0) if level != Level.GUEST else 1.0
            cards[pk] = Card(pk, origin, shelf, fresh=fresh and pooled, promise=promise, poet=poet)
        cards[pk].passage_at[start] = passage_id
    return Deck(cards.values(), pairing=pairing)


def deal_round(
    *, level: str, length: str, seen: Collection[int], in_game: Collection[int], fresh: bool
) -> Dealt:
    """Deal a passage to a player who has met the poems in `seen`, those `in_game` among them."""
    rng = SystemRandom()
    deck = _kept_deck(level, length)
    preferences = (
        lambda pk: pk not in seen,
        # Once one origin has run out, a familiar poem must not point to it: both repeat.
        lambda pk: pk in seen and pk not in in_game,
        lambda pk: pk not in in_game,
        lambda pk: True,
    )
    for rank, allowed in enumerate(preferences):
        while pair := deck.draw(rng, allowed, fresh=fresh and not rank):
            if _confirm(deck, pair):
                card, passage_id = pair.toss(rng)
                return Dealt(passage_id, card.poem_id, card.fresh, repeat=rank > 0)
    _decks.pop((level, length), None)
    raise NotEnoughPoems


def deal_set(
    *,
    level: str,
    length: str,
    count: int,
    shelf: str = "",
    exclude: Collection[int] = (),
    origin: str = "",
    rng: Random | None = None,
) -> list[Passage]:
    """Deal passages of different poems, none of them in `exclude`. It records nothing.

    Each is human or machine by its own toss, unless `origin` says which.
    """
    rng = rng or SystemRandom()
    # Rooms may share a poem, but only when nothing else is left: one's reveal would spoil another.
    for poems in (Poem.objects.dealable(), Poem.objects.in_play()):
        on_shelf = poems.filter(shelf=shelf) if shelf else poems
        deck = load_deck(level=level, length=length, pairing=rng.getrandbits(32), poems=on_shelf)
        used, ids = set(exclude), list[int]()
        while len(ids) < count and (pair := deck.draw(rng, lambda pk: pk not in used)):  # noqa: B023
            pick = pair[origin == Origin.MACHINE] if origin else pair.toss(rng)
            used.add(pick.card.poem_id)
            ids.append(pick.passage_id)
        if len(ids) == count:
            passages = Passage.objects.select_related("poem__poet").in_bulk(ids)
            return [passages[pk] for pk in ids]
    raise NotEnoughPoems


def forget_decks() -> None:
    """Make this process see new poems at once, not within `DECK_SECONDS`."""
    _decks.clear()


def _kept_deck(level: str, length: str) -> Deck:
    """This process's deck. It may be a little old, so each pair is confirmed before it is used."""
    now = time.monotonic()
    expires, deck = _decks.get((level, length), (now, None))
    if deck is None or expires <= now:
        if deck:
            # Other threads go on with the old deck while this one loads the new.
            _decks[level, length] = (now + DECK_SECONDS, deck)
        # Partners change daily, so that every real poem gets its turn.
        deck = load_deck(level=level, length=length, pairing=date.today().toordinal())
        # A large catalogue is kept longer, so that loading stays a sliver of the server's time.
        seconds = DECK_SECONDS * max(1, (time.monotonic() - now) / 0.05)
        _decks[level, length] = (now + seconds, deck)
    return deck


@prepared
def _still_dealable(first: int, second: int) -> QuerySet[Poem, tuple[int, bool]]:
    poems = Poem.objects.dealable().filter(passages__in=[first, second], passages__current=True)
    return poems.values_list("pk", "fresh")


def _confirm(deck: Deck, pair: Pair) -> bool:
    """Say whether a pair is as the deck believed, and correct the deck if not."""
    human, machine = pair.human.card, pair.machine.card
    fresh_now = dict(_still_dealable(pair.human.passage_id, pair.machine.passage_id))
    if gone := {human.poem_id, machine.poem_id} - fresh_now.keys():
        deck.withdrawn |= gone
        return False
    if machine.fresh and not fresh_now[machine.poem_id]:
        machine.fresh = False
        return False
    return True
