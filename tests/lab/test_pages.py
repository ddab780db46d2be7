import re

import pytest

import generator
from generator.screen import offences
from quiz.lab import workshop
from quiz.lab.sources import built_in
from tests.lab.reading import href, link_in, poem_in, text_of

pytestmark = pytest.mark.django_db


def test_the_chain_starts_with_the_classic_odds(client):
    assert "A stays with a chance of 0.6 and moves to E with 0.4" in client.get("/lab/states/").text


def test_the_shares_settle_where_the_odds_say(client):
    page = text_of(client.get("/lab/states/?a=0.9&e=0.6&steps=10000"))
    so_far = re.search(r"A [\d,]+ (\d+)% 80%", page)[1]
    assert 77 <= int(so_far) <= 83


def test_a_step_carries_on_the_same_walk(client):
    before = client.get("/lab/states/?steps=20&seed=5")
    after = client.get(href(before, "stride-1"))
    assert after.context["result"]["walk"].recent[:-1] == before.context["result"]["walk"].recent


def test_poets_are_set_side_by_side(client):
    columns = client.get("/lab/words/?word=BEE").context["result"]["columns"]
    shakespeare, dickinson, _ = columns
    assert (shakespeare.looked_up.times, dickinson.commonest[0].word) == (0, "the")
    assert dickinson.commonest[0].odds == pytest.approx(0.065, abs=0.003)
    assert dickinson.looked_up.times > 10


@pytest.mark.parametrize("typed", ["love.", "“Love”", "'love',"])
def test_a_word_is_found_without_its_punctuation(client, typed):
    plain, marked = (
        client.get("/lab/words/", {"word": word}).context["result"] for word in ("love", typed)
    )
    assert marked["columns"][0].looked_up.times == plain["columns"][0].looked_up.times > 0


def test_everyday_words_can_be_skipped(client):
    columns = client.get("/lab/words/?skip=on").context["result"]["columns"]
    assert {"the", "I", "and"}.isdisjoint(use.word for each in columns for use in each.commonest)


def test_compare_has_five_equal_followers_each_with_its_line(client):
    response = client.get("/lab/next/?word=Compare")
    found = response.context["result"]["followers"].likeliest
    assert {use.word: use.odds for use in found} == dict.fromkeys(
        ["thou", "with", "myself", "thee", "them"], 0.2
    )
    assert "<mark>compare thee</mark>" in response.text


def test_an_absent_word_is_named_and_stays_text(client):
    assert "“&lt;b&gt;kettle” is not in this text" in client.get("/lab/next/?word=<b>kettle").text


def test_a_screened_word_is_in_no_list_or_source_line(client):
    assert "is not in this text" in client.get("/lab/next/?word=niggard").text
    found = client.get("/lab/next/?word=beauteous").context["result"]["followers"].likeliest
    assert found
    assert offences(" ".join(line.line for use in found for line in use.lines)) == []


def test_a_line_grows_by_a_chosen_follower_and_can_be_undone(client):
    first = client.get(href(client.get("/lab/machine/"), "choice-1"))
    second = client.get(href(first, "choice-2"))
    a, b = (step.word for step in second.context["result"]["line"].steps)
    assert b == list(generator.built_in("shakespeare").followers(a))[1]
    assert link_in(client.get(href(second, "undo"))) == link_in(first)


def test_a_rare_follower_can_be_chosen_too(client):
    longer = client.get(href(client.get("/lab/machine/?line=my"), "more"))
    followers = list(generator.built_in("shakespeare").followers("my"))
    line = client.get(href(longer, f"choice-{len(followers)}")).context["result"]["line"]
    assert [step.word for step in line.steps] == ["my", followers[-1]]


def test_the_link_to_a_rolled_line_does_not_roll_again(client):
    rolled = client.get("/lab/machine/?roll=5&seed=3&memory=2")
    assert len(rolled.context["result"]["line"].steps) == 5
    assert client.get(link_in(rolled)).context["result"]["line"] == rolled.context["result"]["line"]


def test_a_step_that_the_chain_could_not_take_is_refused(client):
    assert "could not have said “and” there" in client.get("/lab/machine/?line=the+and").text


@pytest.mark.parametrize(("recipe", "lines"), [("recipe-1", 14), ("recipe-2", 6)])
def test_the_classroom_poems_have_eight_words_a_line_in_couplets(client, recipe, lines):
    poem = poem_in(client.get(href(client.get("/lab/make/"), recipe)))
    assert [len(line.split()) for line in poem] == [8] * lines
    assert all(map(generator.rhymes, poem[::2], poem[1::2]))


def test_dissociated_press_is_in_lower_case(client):
    assert "".join(poem_in(client.get(href(client.get("/lab/make/"), "recipe-3")))).islower()


def test_a_blend_borrows_from_both_poets(client):
    made = client.get("/lab/make/?blend=dickinson&memory=1").context["result"]["made"]
    assert {run.poet for run in made.poem.runs} == {"William Shakespeare", "Emily Dickinson"}


def test_metre_and_rhyme_each_buy_what_they_say(client):
    plain, both = (
        client.get(f"/lab/make/?memory=1{switches}").context["result"]["made"]
        for switches in ("", "&metre=on&rhyme=on")
    )
    assert (both.scanning, both.rhyming) == (8, 8)
    assert max(plain.scanning, plain.rhyming) < 8


def test_copying_rises_with_memory(client):
    percents = [row[2] for row in client.get("/lab/make/").context["result"]["copying"]]
    assert percents == sorted(percents)
    assert percents[0] == 0
    assert percents[-1] > 90


@pytest.mark.parametrize(
    "address",
    [
        "/lab/states/?a=0.25&steps=33&seed=9",
        "/lab/words/?poet=romantic&third=keats&skip=on&word=sea&seed=4",
        "/lab/next/?poet=all&word=my+love",
        "/lab/next/?word=",
        "/lab/make/?poet=keats&blend=dickinson&memory=0&words=&lines=3&original=on&seed=7",
        "/lab/make/?dictionary=on&start=Love",
    ],
)
def test_the_link_repeats_the_result(client, address):
    def result_in(response):
        return text_of(response).partition("What is going on")[0]

    first = client.get(address)
    assert "problem" not in first.context
    workshop.BUILT_IN._futures.clear()
    assert result_in(client.get(link_in(first))) == result_in(first)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/lab/states/?a=nan", "Chance that A stays at A: Enter a number"),
        ("/lab/states/?steps=10001", "less than or equal to 10000"),
        ("/lab/words/?second=nobody", "no such poet"),
        ("/lab/words/?word=my+love", "one word at a time"),
        ("/lab/next/?poet=yours", "no text of your own"),
        ("/lab/make/?memory=5", "Words of memory:"),
        ("/lab/make/?poet=all&blend=keats", "A blend is of two poets"),
        (f"/lab/make/?seed={10**30}", "Seed:"),
    ],
)
def test_a_bad_address_says_what_is_wrong(client, address, cause):
    response = client.get(address)
    assert response.status_code == 400
    assert cause in text_of(response)


def test_a_busy_lab_asks_the_browser_to_come_back(client, monkeypatch):
    def busy(*job):
        raise workshop.NotReady

    monkeypatch.setattr(workshop.BUILT_IN, "run", busy)
    response = client.get("/lab/states/?steps=3")
    assert response.status_code == 202
    assert response["Refresh"] == "1; url=/lab/states/?steps=3"


def test_a_child_lost_before_the_menu_is_read_is_named(client, monkeypatch):
    def lost(*job):
        raise generator.GeneratorError("The lab could not finish that.")

    built_in.cache_clear()
    monkeypatch.setattr(workshop.BUILT_IN, "run", lost)
    response = client.get("/lab/words/")
    assert (response.status_code, "could not finish" in response.text) == (503, True)
