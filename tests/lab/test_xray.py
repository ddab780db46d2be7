import re
from dataclasses import replace
from itertools import pairwise

import pytest
from django.template import Context, Template

from generator.poem import Alternative, Join, Poem, Run
from quiz.poems.models import Passage
from tests.factories import MachinePoemFactory, PoemFactory, passage_of

JOIN = Join("kettle", Alternative("sings", 0.25), (Alternative("boils", 0.5),))
POEM = Poem(
    lines=("The kettle sings all day,", "And zorbles time away."),
    level="press",
    seed=1,
    version="1",
    runs=(
        Run(0, 0, 2, "I watched the Kettle boil", "Ada Hob"),
        Run(0, 2, 5, "My <b>kettle</b> sings all day", "", JOIN),
        Run(1, 0, 4, "And zorbles time away"),
    ),
)


def draw(verse, tag="xray verse"):
    return Template(f"{{% load xray %}}{{% {tag} %}}").render(Context({"verse": verse}))


def runs_in(html):
    return re.findall(r'<label class="run t(\d)"><input[^>]*>([^<]*)', html)


def stored():
    return MachinePoemFactory(text=str(POEM), record=POEM.as_dict()["runs"], cut=False)


def test_a_run_keeps_its_tint_until_the_chain_jumps():
    assert runs_in(draw(POEM)) == [
        ("0", "The kettle"),
        ("1", "sings all day,"),
        ("1", "And zorbles time away."),
    ]


def test_a_run_shows_its_place_in_the_real_line_and_the_poet():
    html = draw(POEM)
    assert "by <b>Ada Hob</b>:</p><q>I watched <mark>the Kettle</mark> boil</q>" in html
    assert "My &lt;b&gt;kettle&lt;/b&gt; <mark>sings all day</mark>" in html


def test_a_join_shows_odds_that_add_up():
    table = re.search(r"<table>.*</table>", draw(POEM))[0]
    assert re.sub(r"(<[^>]*>| )+", " ", table).strip() == (
        "boils 50% sings picked 25% anything else 25%"
    )


@pytest.mark.parametrize(("joins", "bars"), [(70, 140), (71, 0)])
def test_a_crowded_poem_keeps_its_odds_and_loses_its_bars(joins, bars):
    runs = [Run(line, 0, 1, "", "", JOIN) for line in range(joins)]
    html = draw(replace(POEM, lines=("Sings",) * joins, runs=runs))
    assert (html.count("<td>25%<tr>"), html.count("<meter")) == (joins, bars)


@pytest.mark.django_db
def test_a_stored_poem_needs_only_its_record():
    assert runs_in(draw(stored())) == runs_in(draw(POEM))


@pytest.mark.django_db
def test_a_passage_shows_only_its_own_runs():
    passage = Passage.objects.create(poem=stored(), start=1, text=POEM.lines[1])
    assert runs_in(draw(passage)) == [("0", "And zorbles time away.")]


@pytest.mark.django_db
def test_a_real_poem_has_stresses_and_no_runs():
    passage = passage_of(PoemFactory())
    html = draw(passage)
    assert 'value="plain" checked' in html
    assert 'value="pieces"' not in html
    assert '<span data-beat="● ○">kettle</span>' in html
    assert draw(passage, "joins_in verse 0") == "None"


def test_a_record_that_does_not_fit_the_text_is_not_shown():
    assert runs_in(draw(replace(POEM, lines=("The kettle sings,", POEM.lines[1])))) == []


def test_only_a_guessed_word_is_doubtful():
    assert re.findall(r"class=doubt [^>]*>(\w+)", draw(POEM)) == ["zorbles"]


def test_rhyming_lines_share_a_letter():
    lines = ("A day", "A night", "Away", "A kettle", "So bright")
    html = draw(replace(POEM, lines=lines, runs=()))
    assert re.findall(r"Rhyme </span>(.)", html) == ["A", "B", "A", "C", "B"]


def test_sources_and_alternatives_are_screened():
    join = replace(JOIN, others=(Alternative("niggard", 0.5),))
    runs = (Run(0, 0, 5, "The kettle sings all day, the niggard", "", join), POEM.runs[2])
    assert "niggard" not in draw(replace(POEM, runs=runs))


@pytest.mark.parametrize(("line", "joins"), [(0, "1"), (1, "0"), (2, "None"), (-1, "None")])
def test_joins_are_counted_by_line(line, joins):
    assert draw(POEM, f"joins_in verse {line}") == joins


@pytest.mark.parametrize(
    ("joins", "sentence"),
    [
        ([], "has no join: the chain copied"),
        ([0], "starts at a join"),
        ([0, 4], "has a join between “all” and “day”."),
        ([1, 2], "between “The” and “kettle”, and another between “kettle” and “sings”."),
        ([0, 1, 2, 3], "has 3 joins inside it."),
    ],
)
def test_a_marked_line_is_told_where_its_joins_lie(joins, sentence):
    edges = pairwise(sorted({0, *joins, 5}))
    runs = [Run(0, start, end, "", "", JOIN if start in joins else None) for start, end in edges]
    poem = replace(POEM, lines=POEM.lines[:1], runs=runs)
    assert sentence in draw(poem, "marked_line_finding verse 0")


def test_the_beat_lifts_a_weak_word_only_in_a_line_that_scans():
    lines = ("The kettle and the cat are on the floor", "And it is on the floor")
    html = draw(replace(POEM, lines=lines, runs=()))
    assert re.findall(r'data-beat="◐">(\w+)', html) == ["and", "on"]
