from datetime import UTC, date, datetime

import pytest
from django.db.models import Sum

from quiz.play import tallies
from quiz.play.guesses import _store_all, erase_guesses, set_excluded
from quiz.play.models import Guess, SiteTally
from quiz.poems.models import PoemTally
from tests.factories import MachinePoemFactory, PoemFactory, make_guess

pytestmark = pytest.mark.django_db


def counters():
    return [
        sorted(table.objects.values_list(*tallies.key_columns(table), "guesses", "wrong"))
        for table in tallies.TABLES
    ]


def test_a_second_tap_does_not_change_the_guess():
    poem = MachinePoemFactory()
    first = make_guess(poem, "human", player="ada", game="g")
    again = make_guess(poem, "machine", player="ada", game="g")
    assert (again.pk, again.answer) == (first.pk, "human")
    assert list(PoemTally.objects.values_list("guesses", "wrong")) == [(1, 1)]


def test_only_the_first_guess_on_a_poem_counts_whatever_the_length():
    poem = PoemFactory()
    assert make_guess(poem, player="ada").counts
    assert make_guess(poem, player="ada", length="couplet").uncounted == "repeat"


def test_an_uncounted_guess_still_uses_up_the_first():
    poem = PoemFactory()
    make_guess(poem, player="ada", uncounted="replay")
    assert make_guess(poem, player="ada").uncounted == "repeat"


@pytest.mark.parametrize(
    ("poem", "details", "reason"),
    [
        ({}, {"knew": True}, "known"),
        ({}, {"attempt": 2}, "second_vote"),
        ({}, {"uncounted": "preview"}, "preview"),
        ({}, {"uncounted": "simulated"}, "simulated"),
        ({"provenance": "private"}, {}, "private"),
        ({"in_hall": True}, {}, "hall"),
    ],
)
def test_a_guess_that_does_not_count_says_why_and_moves_no_counter(poem, details, reason):
    make_guess(MachinePoemFactory(**poem), **details)
    assert list(Guess.objects.values_list("uncounted", "counts")) == [(reason, False)]
    assert counters() == [[], [], []]


@pytest.mark.parametrize(("uncounted", "fresh"), [("", False), ("simulated", True)])
def test_a_real_guess_uses_up_a_fresh_poem(uncounted, fresh):
    poem = MachinePoemFactory()
    make_guess(poem, uncounted=uncounted)
    poem.refresh_from_db()
    assert poem.fresh is fresh


def test_a_class_that_read_a_poem_as_fresh_gives_it_one_first_showing():
    poem = MachinePoemFactory()
    assert [make_guess(poem).fresh for _ in range(3)] == [True, False, False]
    firsts = SiteTally.objects.filter(period="all", round_number=1, fresh=True)
    assert firsts.get().guesses == Guess.objects.filter(fresh=True).count() == 1


def test_sixty_of_a_hundred_ranks_above_three_of_three():
    for guesses, wrong in (3, 3), (100, 60):
        PoemTally.objects.create(
            poem=MachinePoemFactory(), origin="machine", guesses=guesses, wrong=wrong
        )
    ranked = PoemTally.objects.order_by("-lower_bound")
    assert [(row.guesses, round(row.lower_bound, 2)) for row in ranked] == [(100, 0.5), (3, 0.44)]


def test_excluding_is_reversible_and_counters_follow():
    poem = MachinePoemFactory()
    make_guess(poem, "machine")
    without = counters()
    make_guess(poem, player="bot", round_number=40)
    with_bot = counters()
    bot = Guess.objects.filter(player="bot")
    assert [set_excluded(guesses=bot, excluded=True) for _ in range(2)] == [1, 0]
    assert counters() == without
    set_excluded(guesses=bot, excluded=False)
    assert counters() == with_bot
    tallies.recount()
    assert counters() == with_bot
    erase_guesses(guesses=bot)
    assert counters() == without


def test_a_range_of_dates_counts_each_guess_in_it_once():
    poem = PoemFactory()
    for month, day in (1, 29), (1, 30), (2, 1), (2, 28), (3, 1), (3, 2):
        make_guess(poem, at=datetime(2027, month, day, tzinfo=UTC))
    periods = tallies.periods(date(2027, 1, 30), date(2027, 3, 1))
    assert periods == ["2027-01-30", "2027-01-31", "2027-02", "2027-03-01"]
    rows = SiteTally.objects.filter(period__in=periods, round_number=1)
    assert rows.aggregate(total=Sum("guesses")) == {"total": 4}


def test_guesses_in_one_batch_are_judged_as_if_they_came_in_turn(monkeypatch):
    poem, sent = MachinePoemFactory(), []

    def hold_back(batch):
        sent.extend(batch)
        return batch

    monkeypatch.setattr("quiz.play.guesses._store_all", hold_back)
    make_guess(poem, "human", player="ada", game="g")
    make_guess(poem, "machine", player="ada", game="g")
    make_guess(poem, "human", player="ada", game="h")
    make_guess(poem, "machine", player="bo", game="i")
    first, resent, repeat, other = _store_all(sent)
    assert (resent.pk, resent.answer, repeat.uncounted) == (first.pk, "human", "repeat")
    assert (first.fresh, other.fresh) == (True, False)
    assert list(PoemTally.objects.values_list("guesses", "wrong")) == [(2, 1)]
    assert tallies.count_wrong() == 0
