import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

import generator
from generator.errors import GeneratorError
from quiz.poems import pool
from quiz.poems.catalogue import add_poems
from quiz.poems.models import Passage, Poem, PoemTally
from tests.factories import MachinePoemFactory, PoemFactory, make_guess


@pytest.fixture(autouse=True)
def small_pool(db, settings, monkeypatch):
    settings.POOL_SIZE = 4
    monkeypatch.setattr(pool, "pool_levels", lambda: ["press"])


def pooled_poem(guesses=0, wrong=0, **details):
    details = {"version": generator.VERSIONS["press"], "fresh": not guesses} | details
    poem = MachinePoemFactory(**details)
    PoemTally.objects.create(poem=poem, origin="machine", guesses=guesses, wrong=wrong)
    return poem


def deal(*arguments):
    out = StringIO()
    call_command("deal", "--level=press", "--json", *arguments, stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_a_refill_replaces_only_what_guesses_used_up():
    assert not pool.is_playable()
    assert pool.refill() is False
    pool.refill()
    assert (pool.is_playable(), Poem.objects.count()) == (True, 4)
    make_guess(Poem.objects.exclude(passages=None).first(), length="sonnet")
    pool.refill()
    assert (Poem.objects.filter(fresh=True).count(), Poem.objects.count()) == (4, 5)


def test_an_outdated_pool_is_not_playable():
    for _ in range(4):
        pooled_poem(version="old")
    assert not pool.is_playable()


def test_a_refill_out_of_time_says_that_more_is_wanted():
    assert pool.refill(seconds=0) is True


def test_a_pooled_poem_can_be_made_again_from_what_it_stores():
    pool.refill()
    poem = Poem.objects.first()
    again = generator.compose(poem.level, seed=poem.seed, **poem.settings)
    assert (poem.text, poem.version) == (str(again), again.version)
    assert poem.record == json.loads(json.dumps(again.as_dict()["runs"]))


def test_a_seed_that_gives_no_poem_is_passed_over(monkeypatch):
    compose = generator.compose

    def unlucky(level, *, seed, shelf, avoid):
        if seed < 100:
            raise GeneratorError("Nothing rhymes.")
        return compose(level, seed=seed, shelf=shelf)

    monkeypatch.setattr(generator, "compose", unlucky)
    assert pool.compose_poem(level="press", shelf="modern", seed=98).seed == 100
    with pytest.raises(GeneratorError, match="Nothing rhymes"):
        pool.compose_poem(level="press", shelf="modern", seed=0)


def test_shelves_are_stocked_in_proportion_to_their_real_poems():
    PoemFactory.create_batch(3, shelf="modern")
    PoemFactory(shelf="romantic")
    pool.refill()
    assert sorted(poem.shelf for poem in pool.pooled("press")) == ["modern"] * 3 + ["romantic"]


def test_outdated_settled_and_weak_poems_leave_but_are_not_deleted():
    staying = [pooled_poem(10, 6) for _ in range(4)] + [pooled_poem(10, 0, featured=True)]
    leaving = [pooled_poem(version="old"), pooled_poem(500, 400), pooled_poem(10, 1)]
    pool.rest_spent_poems(level="press")
    assert set(pool.pooled("press")) == set(staying)
    assert set(Poem.objects.filter(status="rested")) == set(leaving)


def test_fresh_poems_with_no_quatrain_make_way():
    for _ in range(4):
        pooled_poem()
    Passage.objects.filter(length="quatrain").delete()
    pool.rest_spent_poems(level="press")
    assert pool.pooled("press").count() == 2


def test_deal_follows_its_seed_outruns_the_pool_and_records_nothing():
    PoemFactory.create_batch(30)
    pooled_poem()
    rows = deal("--count=30", "--seed=7")
    assert rows == deal("--count=30", "--seed=7") != deal("--count=30", "--seed=8")
    assert len({tuple(row["lines"]) for row in rows}) == 30
    assert {(row["origin"], len(row["lines"])) for row in rows} == {("human", 4), ("machine", 4)}
    assert all(row["author"] for row in rows)
    assert (Poem.objects.count(), Poem.objects.filter(fresh=False).count()) == (31, 0)


@pytest.mark.parametrize(("count", "cause"), [(0, "--count must be"), (1, "bootstrap")])
def test_deal_names_what_is_wrong(count, cause):
    with pytest.raises(CommandError, match=cause):
        deal(f"--count={count}")


def test_the_forger_repeats_no_line_of_a_stored_or_waiting_poem():
    stored = pool.compose_poem(level="forger", shelf="modern", seed=5)
    add_poems(poems=[stored])
    said = pool.said_by("forger")
    waiting = pool.compose_poem(level="forger", shelf="modern", seed=5, said=said)
    last = pool.compose_poem(level="forger", shelf="modern", seed=5, said=said)
    assert len({*stored.lines, *waiting.lines, *last.lines}) == 3 * 14
