"""A long run of passages, dealt as to one player, for study. Nothing is saved."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from quiz.poems.choices import Origin
from quiz.poems.cutting import cut
from quiz.poems.dealing import NotEnoughPoems, load_deck
from quiz.poems.deck import Card, Deck
from quiz.poems.levels import pool_levels
from quiz.poems.models import Passage, Poem
from quiz.poems.pool import TRIES, compose_poem, said_by, shelf_sizes


def sample(*, level: str, length: str, count: int, rng: Random) -> Iterator[Passage]:
    """Deal from the pool, then from newly composed poems. None repeats until an origin runs out."""
    deck = load_deck(level=level, length=length, pairing=rng.getrandbits(32))
    sizes = shelf_sizes()
    compose = partial(compose_poem, level=level, said=said_by(level))
    unsaved: list[Passage] = []
    seen: set[int] = set()
    while count:
        if level in pool_levels() and all(card.poem_id in seen for card in deck.machines):
            [shelf] = rng.choices(list(sizes), list(sizes.values()))
            _compose_into(deck, unsaved, compose, length=length, shelf=shelf, rng=rng)
        pair = deck.draw(rng, lambda pk: pk not in seen)
        if pair is None:
            if not seen:
                raise NotEnoughPoems
            seen.clear()
            continue
        card, passage_id = pair.toss(rng)
        seen.add(card.poem_id)
        count -= 1
        if passage_id < 0:
            yield unsaved[~passage_id]
        else:
            yield Passage.objects.select_related("poem__poet").get(pk=passage_id)


def _compose_into(
    deck: Deck,
    unsaved: list[Passage],
    compose: Callable[..., Poem],
    *,
    length: str,
    shelf: str,
    rng: Random,
) -> None:
    """Add a card whose ids are negative: each is the complement of a place in `unsaved`."""
    for _ in range(TRIES):
        poem = compose(shelf=shelf, seed=rng.getrandbits(48))
        card = Card(~len(unsaved), Origin.MACHINE, shelf, fresh=True)
        for passage in cut(poem):
            if passage.length == length:
                card.passage_at[passage.start] = ~len(unsaved)
                unsaved.append(passage)
        if card.passage_at:
            deck.add(card)
            return
