"""What every forged sonnet must be, checked with the library's own tests of rhyme and metre."""

import json
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest

from generator import GeneratorError, compose, holds_real_line, is_pentameter, rhymes
from generator.avoiding import Said
from generator.forger import SCHEMES
from generator.forger.traits import Trait, traits_of
from generator.passages import cuts
from generator.screen import offences
from generator.shelves import SHELVES
from generator.typography import typeset
from generator.words import CLAUSE_ENDS
from tests.generator.texts import folded, holds


@pytest.fixture(scope="module")
def poems():
    efforts = [1] * 40 + [2] * 8 + [None] * 2
    return [compose("forger", seed=seed, effort=effort) for seed, effort in enumerate(efforts)]


def words_in(poems):
    return Counter(word for poem in poems for word in folded(str(poem)))


def test_a_sonnet_is_fourteen_pentameters_with_a_quatrain_that_stands_alone(poems):
    for poem in poems:
        assert len(poem.lines) == 14
        assert cuts(poem.lines, "quatrain")
        assert typeset(poem.lines) == poem.lines
    lines = [line for poem in poems for line in poem.lines]
    assert sum(map(is_pentameter, lines)) >= 0.95 * len(lines)


def test_quatrains_often_run_on_as_real_ones_do(poems):
    stops = [[poem.lines[at][-1] in CLAUSE_ENDS for at in (3, 7, 11)] for poem in poems]
    assert not any(map(all, zip(*stops, strict=True)))
    judged = [poem for poem in poems if poem.settings["effort"] > 1]
    assert {len(cuts(poem.lines, "quatrain")) for poem in judged} == {1, 2, 3}
    assert {len(cuts(poem.lines, "couplet")) for poem in judged} == {0, 1}


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("shelf", SHELVES)
def test_each_scheme_is_kept_on_each_shelf(scheme, shelf):
    poem = compose("forger", seed=3, shelf=shelf, scheme=scheme, effort=1)
    ends = [folded(line)[-1] for line in poem.lines]
    assert len(set(ends)) == 14
    assert any(
        all(rhymes(ends[a], ends[b]) for a, b in combinations(range(14), 2) if key[a] == key[b])
        for key in (pattern.replace(" ", "") for pattern in SCHEMES[scheme])
    )


@pytest.mark.parametrize("seed", [5_000_094, 5_000_367])
def test_a_search_is_not_stuck_on_the_commonest_rhyme_once_it_is_taken(seed):
    assert len(compose("forger", seed=seed, effort=1).lines) == 14


def test_nothing_is_copied_whole_or_unfit_for_school(poems):
    for poem in poems:
        assert not holds_real_line(poem.lines)
        assert not offences(str(poem))
        assert len({run.source for run in poem.runs}) == len(poem.runs)


def test_every_word_is_traced_to_a_short_run_of_a_real_line(poems):
    for poem in poems:
        assert [(run.line, at) for run in poem.runs for at in range(run.start, run.end)] == [
            (number, at)
            for number, line in enumerate(poem.lines)
            for at in range(len(line.split()))
        ]
        for run in poem.runs:
            words = folded(" ".join(poem.lines[run.line].split()[run.start : run.end]))
            assert holds(folded(run.source), words)
            assert len(words) <= 6
            assert words != folded(run.source)


def test_each_join_names_what_was_chosen_and_gives_odds(poems):
    for poem in poems:
        assert poem.runs[0].join is None
        for run in poem.runs[1:]:
            said = " ".join(poem.lines[run.line].split()[run.start : run.end])
            assert folded(run.join.chosen.text) == folded(said)
            odds = [choice.odds for choice in (run.join.chosen, *run.join.others)]
            assert min(odds) >= 0
            assert sum(odds) <= 1.01


def test_a_poem_speaks_to_thou_or_to_you_and_never_to_both(poems):
    for poem in poems:
        traits = set(traits_of(folded(str(poem))).tolist())
        assert not {Trait.THOU, Trait.YOU} <= traits


def test_a_seed_gives_the_same_poem_in_another_process(poems):
    code = "import generator, json; print(json.dumps(generator.compose('forger', seed=49).lines))"
    assert (
        tuple(json.loads(subprocess.check_output([sys.executable, "-c", code]))) == poems[49].lines
    )


def test_a_poem_s_own_settings_make_it_again(poems):
    for poem in poems[35:42]:
        assert compose("forger", seed=poem.seed, **poem.settings) == poem


def test_the_subject_shapes_the_poem():
    sea, sleep = (
        words_in(compose("forger", seed=seed, subject=subject, effort=2) for seed in range(3))
        for subject in ("The Sea", "sleep")
    )
    assert sum(sea[word] - 3 * sleep[word] for word in ("sea", "waves", "shore", "ocean")) > 0
    assert sum(sleep[word] - 3 * sea[word] for word in ("sleep", "slumber", "dreams", "bed")) > 0


def test_the_shelf_shapes_the_diction():
    old, new = (
        words_in(compose("forger", seed=seed, shelf=shelf, effort=1) for seed in range(30))
        for shelf in ("renaissance", "modern")
    )
    assert sum(old[word] - 2 * new[word] for word in ("doth", "hath", "thy", "thou")) > 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"subject": "smartphones"}, "too little verse about “smartphones”. Near subjects"),
        ({"subject": "wintr"}, "Near subjects that it has: winter"),
        ({"subject": "the"}, "too little verse about “the”"),
        ({"subject": "sea " * 20}, "at most 60 characters"),
        ({"scheme": "limerick"}, "no scheme “limerick”"),
        ({"shelf": "medieval"}, "no shelf “medieval”"),
        ({"effort": 0}, "from 1 to 10"),
        ({"effort": 11}, "from 1 to 10"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(settings, message):
    with pytest.raises(GeneratorError, match=message):
        compose("forger", seed=1, **settings)


def test_lines_to_avoid_are_not_written_and_the_settings_still_make_the_poem(poems):
    first = poems[41]
    shouted = [line.upper().rstrip(",.;") + "!" for line in first.lines]
    second = compose("forger", seed=first.seed, effort=2, avoid=[*shouted, "not a line at all"])
    assert not set(map(tuple, map(folded, first.lines))) & set(
        map(tuple, map(folded, second.lines))
    )
    assert "not a line at all" not in second.settings["avoid"]
    assert compose("forger", seed=first.seed, **second.settings) == second


def test_after_earlier_poems_no_line_begins_or_ends_as_one_of_theirs(poems):
    earlier = [line for poem in poems for line in poem.lines]
    poem = compose("forger", seed=42, effort=2, avoid=Said(earlier))
    for line in map(folded, poem.lines):
        assert all(line[:4] != old[:4] and line[-3:] != old[-3:] for old in map(folded, earlier))
    assert compose("forger", seed=42, **poem.settings) == poem
