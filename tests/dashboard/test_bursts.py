from datetime import timedelta

import pytest

from quiz.dashboard import bursts
from quiz.dashboard.burst_search import RULES, Seen, search, suspect_runs
from quiz.dashboard.models import Burst, BurstSearch
from quiz.play.models import Guess
from quiz.poems.models import PoemTally
from tests.dashboard.helpers import DAY, csv_rows, guess_many, listed
from tests.factories import MachinePoemFactory, make_guess

pytestmark = pytest.mark.django_db


def after(seconds):
    return DAY + timedelta(seconds=seconds)


def rush(poem, seconds, **details):
    return [make_guess(poem, at=after(second), **details) for second in seconds]


def kinds_found(seen):
    return [rule.kind for rule in RULES for _ in suspect_runs(seen, rule)]


def test_a_player_too_fast_to_be_reading_is_a_burst():
    assert kinds_found([Seen(n, after(n), "bot", n, True) for n in range(60)]) == ["player"]
    assert kinds_found([Seen(n, after(4 * n), "keen", n, True) for n in range(200)]) == []


def test_a_flood_of_players_who_guess_once_is_a_burst():
    assert kinds_found([Seen(n, after(n), f"p{n}", n, False) for n in range(60)]) == ["strangers"]


def test_a_school_playing_solo_on_one_favourite_poem_is_not_a_burst():
    seen = [
        Seen(n, after(n / 8), f"p{n % 130}", 0 if n % 11 == 0 else n, n % 20 > 0)
        for n in range(1300)
    ]
    assert kinds_found(seen) == []


def test_a_class_voting_together_is_not_a_burst():
    rush(MachinePoemFactory(), range(45), setting="class")
    search()
    assert not Burst.objects.exists()


def test_a_rush_that_spans_two_searches_is_one_burst_and_spares_earlier_guesses():
    poem = MachinePoemFactory()
    rush(poem, [-3600])
    stuffed = rush(poem, range(22))
    search()
    stuffed += rush(poem, range(22, 30))
    search()
    search()
    burst = Burst.objects.get()
    assert (burst.kind, burst.poem, burst.size, burst.said_human) == ("poem", poem, 30, 30)
    assert set(burst.guesses.all()) == set(stuffed)


def test_excluding_a_burst_is_reversible_and_deletes_nothing(curator):
    poem = MachinePoemFactory()
    rush(poem, range(25))
    search()
    url = f"/admin/bursts/{Burst.objects.get().pk}/"
    assert "Excluded 25 guesses" in curator.post(url, {"verdict": "excluded"}, follow=True).text
    assert listed(curator.get("/admin/")) == []
    assert Guess.objects.count() == 25
    assert "Put back 25 guesses" in curator.post(url, {"verdict": "kept"}, follow=True).text
    assert PoemTally.objects.get().wrong == 25
    assert [row["verdict"] for row in csv_rows(curator.get("/admin/bursts/?export=csv"))] == [
        "kept"
    ]


def test_a_guess_in_two_excluded_bursts_stays_out_until_both_are_put_back():
    ids = [guess.pk for guess in guess_many(MachinePoemFactory(), human=3)]
    first = bursts.exclude_chosen(guess_ids=ids[:2])
    second = bursts.exclude_chosen(guess_ids=ids[1:])
    bursts.judge(burst=first, verdict="kept")
    assert [guess.pk for guess in Guess.objects.counted()] == ids[:1]
    bursts.judge(burst=second, verdict="kept")
    assert Guess.objects.counted().count() == 3


def test_staff_can_exclude_guesses_that_they_choose(curator):
    chosen, other = guess_many(MachinePoemFactory(), human=2)
    form = {"action": "exclude_guesses", "_selected_action": chosen.pk}
    assert "Chosen by staff" in curator.post("/admin/play/guess/", form, follow=True).text
    assert Guess.objects.counted().get() == other
    for query in (f"bursts={Burst.objects.get().pk}", "counting=excluded"):
        assert curator.get(f"/admin/play/guess/?{query}").context["cl"].result_list == [chosen]


def test_a_site_with_only_classes_does_not_search_their_guesses_again_and_again():
    rush(MachinePoemFactory(), range(3), setting="class")
    search()
    assert BurstSearch.objects.get().reached == after(2)
