from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from quiz.poems import dealing
from quiz.poems.dealing import NotEnoughPoems, deal_round, deal_set
from quiz.poems.deck import Card, Deck
from quiz.poems.holds import hold, release
from quiz.poems.models import Poem
from tests.factories import MachinePoemFactory, PoemFactory


def card(pk, origin, shelf="modern", starts=(0,), **details):
    return Card(pk, origin, shelf, passage_at={at: pk * 100 + at for at in starts}, **details)


def draws(deck, count=1000, **options):
    rng = Random(1)
    return [deck.draw(rng, lambda pk: True, **options) for _ in range(count)]


def deal(seen=(), in_game=(), fresh=False):
    return deal_round(level="press", length="quatrain", seen=seen, in_game=in_game, fresh=fresh)


def dealt_poems(**options):
    return {deal(**options).poem_id for _ in range(80)}


def hold_for(poems, hours):
    until = timezone.now() + timedelta(hours=hours)
    hold(holder="room", poem_ids=[poem.pk for poem in poems], until=until)


def test_the_coin_is_fair_however_uneven_the_stock():
    deck = Deck([card(0, "machine"), *(card(pk, "human") for pk in range(1, 50))])
    rng = Random(2)
    origins = Counter(pair.toss(rng).card.origin for pair in draws(deck, 2000))
    assert 930 < origins["human"] < 1070


def test_neither_shelf_nor_place_in_the_poem_tells_the_origin():
    humans = [card(1, "human", starts=(0, 4)), card(2, "human", "romantic", (8,))]
    humans.append(card(3, "human", "victorian"))
    machines = [card(4, "machine", starts=(4, 8)), card(5, "machine", "romantic", (0, 8))]
    machines.append(card(6, "machine", "renaissance"))
    pairs = {(h.passage_id, m.passage_id) for h, m in draws(Deck(humans + machines))}
    assert pairs == {(104, 404), (208, 508)}


def test_a_passage_seen_often_is_as_likely_to_be_human():
    machines = [card(1, "machine", promise=0.6), card(2, "machine", promise=0.3)]
    cards = machines + [card(pk, "human") for pk in range(3, 500)]
    humans, machines = map(list, zip(*draws(Deck(cards)), strict=True))
    times = [sorted(Counter(p.passage_id for p in side).values()) for side in (humans, machines)]
    assert times[0] == times[1]
    assert draws(Deck(cards, pairing=1))[0].human not in humans


@pytest.mark.parametrize(
    ("poems", "shares"),
    [
        ([135, 19, 13, 8, 14], [0.25, 0.25, 0.186, 0.114, 0.2]),
        ([20, 20, 20, 20, 10, 10], [0.2, 0.2, 0.2, 0.2, 0.1, 0.1]),
        ([90, 10], [0.5, 0.5]),
        ([7], [1]),
    ],
)
def test_no_poet_gets_over_a_quarter_of_a_shelf_that_has_four(poems, shares):
    poets = [f"poet-{poet}" for poet, count in enumerate(poems) for _ in range(count)]
    humans = [card(pk, "human", poet=poet) for pk, poet in enumerate(poets)]
    deck, rng, dealt = Deck([*humans, card(999, "machine")]), Random(1), Counter()
    for deck.pairing in range(4000):
        # A regular partner that the player has met gives way by the same weights.
        dealt[deck.draw(rng, lambda pk: pk != 0).human.card.poet] += 1 / 4000
    assert [dealt[poet] for poet in sorted(dealt)] == pytest.approx(shares, abs=0.025)


def test_a_poem_without_a_shelf_goes_with_any():
    for shelves in ("", "modern"), ("modern", ""):
        deck = Deck([card(1, "human", shelves[0]), card(2, "machine", shelves[1])])
        assert draws(deck, 1)[0] is not None


def test_poems_that_fool_are_dealt_most_except_in_the_fresh_round():
    machines = [card(2, "machine", promise=0.6), card(3, "machine", promise=0.2)]
    deck = Deck([card(1, "human"), *machines, card(4, "machine", fresh=True)])
    counts = Counter(pair.machine.card.poem_id for pair in draws(deck))
    assert counts[2] > 5 * counts[3] > 5 * counts[4]
    assert {pair.machine.card.poem_id for pair in draws(deck, fresh=True)} == {4}


@pytest.mark.parametrize(
    "change",
    [{"status": status} for status in ("screened", "review", "retired", "rested")]
    + [{"in_hall": True}, {"provenance": "private"}],
)
def test_a_poem_taken_out_of_play_is_not_dealt_even_from_a_kept_deck(db, change):
    kept, taken = ([PoemFactory().pk, MachinePoemFactory().pk] for _ in range(2))
    deal()
    Poem.objects.filter(pk__in=taken).update(**change)
    assert dealt_poems() == set(kept)


def test_a_kept_deck_learns_that_a_poem_is_no_longer_fresh(db):
    human, used, fresh = PoemFactory(), MachinePoemFactory(), MachinePoemFactory()
    deal()
    Poem.objects.filter(pk=used.pk).update(fresh=False)
    assert dealt_poems(fresh=True) == {human.pk, fresh.pk}


def test_while_a_deck_is_reloaded_other_deals_use_the_old_one(db, monkeypatch):
    PoemFactory(), MachinePoemFactory()
    deal()
    [(kind, (_, deck))] = dealing._decks.items()
    dealing._decks[kind], meanwhile = (0, deck), []

    def load_deck(**options):
        meanwhile.append(dealing._kept_deck(*kind))
        return deck

    monkeypatch.setattr(dealing, "load_deck", load_deck)
    deal()
    assert meanwhile == [deck]


def test_a_held_poem_returns_when_released_or_lapsed(db):
    poems = [PoemFactory(), MachinePoemFactory()]
    hold_for(poems, 1)
    with pytest.raises(NotEnoughPoems):
        deal()
    release(holder="room")
    assert len(dealt_poems()) == 2
    hold_for(poems, -1)
    assert len(dealt_poems()) == 2


def test_when_machines_run_out_familiar_poems_come_from_both_origins(db):
    seen = {PoemFactory().pk, MachinePoemFactory().pk}
    PoemFactory.create_batch(3)
    assert dealt_poems(seen=seen) == seen
    assert deal(seen=seen).repeat


def test_a_set_keeps_to_its_shelf_and_repeats_no_poem(db):
    for shelf in "modern", "romantic":
        PoemFactory.create_batch(4, shelf=shelf)
        MachinePoemFactory.create_batch(4, shelf=shelf)
    passages = deal_set(level="press", length="couplet", count=4, shelf="modern")
    assert len({passage.poem for passage in passages}) == 4
    assert {(p.poem.shelf, p.length) for p in passages} == {("modern", "couplet")}
    with pytest.raises(NotEnoughPoems):
        deal_set(level="press", length="couplet", count=9, shelf="modern")


def test_a_set_takes_another_rooms_poem_only_when_it_must(db):
    PoemFactory()
    held, free = MachinePoemFactory.create_batch(2)
    hold_for([held], 1)
    options = {"level": "press", "length": "sonnet", "count": 1, "origin": "machine"}
    assert {deal_set(**options)[0].poem for _ in range(10)} == {free}
    assert deal_set(**options, exclude=[free.pk])[0].poem == held
