"""A classic poem as it is drawn: a walk, cut into lines. A step is an index into the walk."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from generator.chain import Ints, Walk
from generator.corpus import Corpus
from generator.odds import Odds
from generator.settings import Settings
from generator.typography import closed, punctuate, set_word
from generator.words import MARKS, words


class Swap(NamedTuple):
    """A line's last word, changed for a rhyme with `partner` out of these choices."""

    word: str
    partner: str
    choices: Callable[[], Odds]
    from_dictionary: bool = False


class Line(NamedTuple):
    """The steps of a walk from `start` to `end`, and the number of the mark after each."""

    start: int
    end: int
    marks: list[int]
    swap: Swap | None = None


class Draft:
    def __init__(self, corpus: Corpus, settings: Settings, random: Callable[[], float]) -> None:
        self.corpus = corpus
        self.settings = settings
        self.walk = Walk(corpus.chain(settings.order), corpus.openings, random)
        self.lines: list[Line] = []
        self.said = ""  # the words so far, in the corpus's code
        self.copied = False
        start = (settings.start or "").strip()
        self.opening = words(start) if start else []
        self._starts = corpus.find(start) - len(self.opening) + 1 if start else None
        self._marks = corpus.marks.data

    def begin(self, choices: Ints) -> None:
        """Leap to one of these places, or at the poem's start to the words it must open with."""
        if self._starts is None or self.walk.places:
            self.walk.leap(choices)
        else:
            first = self.walk.leap(self._starts)
            self.walk.places.extend(range(first + 1, first + len(self.opening)))

    def say(self, start: int, end: int) -> str:
        """Bring `said` up to date between two steps, and cut it off there."""
        code = self.corpus.code
        self.said = self.said[:start] + "".join([code[at] for at in self.walk.places[start:end]])
        return self.said

    def marks_between(self, start: int, end: int) -> list[int]:
        places, marks = self.walk.places, self._marks
        if not self.settings.order:
            return [marks[place] for place in places[start:end]]
        # After a jump, the mark is the one that stood before the next word in its own line.
        return [marks[place - 1] for place in places[start + 1 : end + 1]]

    def words(self, line: Line) -> list[str]:
        """A line's words, as the corpus spells them."""
        spellings, ids = self.corpus.spellings, self.corpus.ids.data
        found = [spellings[ids[place]] for place in self.walk.places[line.start : line.end]]
        if line.swap:
            found[-1] = line.swap.word
        return found

    @cached_property
    def verse(self) -> list[list[str]]:
        """The words of each line, once the draft is finished."""
        return [self.words(line) for line in self.lines]

    def text(self) -> tuple[str, ...]:
        """The lines as `typeset` would leave them, or in lower case with no punctuation."""
        if self.settings.free_verse:
            return tuple(set_word(" ".join(line).lower()) for line in self.verse)
        marks = [[MARKS[mark] for mark in line.marks] for line in self.lines]
        return closed(map(punctuate, self.verse, marks))
