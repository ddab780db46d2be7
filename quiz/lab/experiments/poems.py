"""Whole poems, with what each setting bought."""

import gc
from collections import Counter
from typing import Any, NamedTuple

import generator
from generator.copying import Copying, copying
from generator.poem import Poem
from quiz.lab.experiments.sources import Source
from quiz.lab.experiments.words import fans
from quiz.lab.xray.beats import beat_lines

POEMS_MEASURED = 4


class Made(NamedTuple):
    """A poem, how many of its lines scan and rhyme, and the most words that it copies in a row."""

    poem: Poem
    scanning: int
    rhyming: int
    longest_copy: int
    # For the x-ray. Sounding out words that the dictionary lacks is too slow for a web process.
    beats: list[str]


def make(source: Source, settings: tuple[tuple[str, Any], ...]) -> Made:
    from generator.lessons import make_poem

    return _marked(make_poem(source.corpus, **dict(settings)))


def forge(shelf: str | None, subject: str, seed: int) -> Made:
    return _marked(generator.compose("forger", shelf=shelf, subject=subject or None, seed=seed))


def copying_by_memory(source: Source) -> dict[int, Copying]:
    from generator import lessons

    return lessons.copying_by_memory(source.corpus, poems=POEMS_MEASURED)


def warm_up() -> None:
    """Load the poets and the sounds of their words."""
    from generator import lessons

    lessons.warm_up()
    fans("love")
    # All this is kept for good, and a collection that walked it would stall some later page.
    gc.freeze()


def load_forger() -> None:
    generator.compose("forger", seed=0, effort=1)


def _marked(poem: Poem) -> Made:
    letters = Counter(line.letter for line in generator.rhyme_scheme(poem.lines))
    return Made(
        poem,
        sum(map(generator.is_pentameter, poem.lines)),
        sum(lines for lines in letters.values() if lines > 1),
        copying(poem).longest,
        beat_lines(list(poem.lines)),
    )
