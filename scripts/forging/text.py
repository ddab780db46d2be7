"""The clean verse as arrays, which the later stages count and slice."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from forging.verse import Line
from generator.forger.layout import WIDTH
from generator.words import MARKS

TERMS = 20_000
HASH_BASE = np.uint64(0x9E3779B97F4A7C15)


@dataclass
class Text:
    """Line `n` is `words[starts[n]:starts[n + 1]]`, and is empty where the verse was unusable.

    A word indexes `vocabulary`. Word 0 is the empty string, which pads lines to one width.
    """

    vocabulary: list[str]
    words: np.ndarray
    marks: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, lines: list[Line | None]) -> "Text":
        index = {"": 0}
        words = [index.setdefault(w, len(index)) for line in lines if line for w in line.words]
        marks = [MARKS.index(mark) for line in lines if line for mark in line.marks]
        starts = np.cumsum([0, *(len(line.words) if line else 0 for line in lines)])
        return cls(list(index), np.array(words, np.int32), np.array(marks, np.uint8), starts)

    def without(self, unwanted: np.ndarray) -> "Text":
        kept = ~unwanted[self.line_of]
        starts = np.cumsum(np.r_[0, self.lengths * ~unwanted])
        return Text(self.vocabulary, self.words[kept], self.marks[kept], starts)

    def line(self, number: int) -> Line:
        span = slice(self.starts[number], self.starts[number + 1])
        return Line(
            tuple(self.vocabulary[word] for word in self.words[span].tolist()),
            tuple(MARKS[mark] for mark in self.marks[span].tolist()),
        )

    def padded(self, values: np.ndarray, numbers: np.ndarray) -> np.ndarray:
        """A row for each of these lines, of `values` (one for each word in the text)."""
        places = self.starts[numbers, None] + np.arange(WIDTH)
        inside = places < self.starts[numbers + 1, None]
        return values.take(places, mode="clip") * inside

    def per_line(self, value_of_word: list[bool] | list[int] | np.ndarray) -> np.ndarray:
        """Each line's total of a value that is given for every word of the vocabulary."""
        return np.bincount(self.line_of, np.asarray(value_of_word)[self.words], len(self.lengths))

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    @cached_property
    def line_of(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.words, minlength=len(self.vocabulary))

    @cached_property
    def spelling_of(self) -> np.ndarray:
        """A number for each word, the same for "Lov'd" as for "loved"."""
        return np.unique([plain(word) for word in self.vocabulary], return_inverse=True)[1]

    @cached_property
    def term_of(self) -> np.ndarray:
        """Each word's rank among the commonest spellings, from 1. All rarer words are term 0."""
        counts = np.bincount(self.spelling_of, self.counts)
        ranks = np.zeros(len(counts), np.int32)
        ranks[np.argsort(-counts, kind="stable")[: TERMS - 1]] = np.arange(1, TERMS)
        return ranks[self.spelling_of]

    @cached_property
    def terms(self) -> np.ndarray:
        return self.term_of[self.words]


def plain(word: str) -> str:
    return re.sub(r"(?<=..[^e])(?<!they)(?<!you)(?<!who)'d$", "ed", word.lower())


def fingerprints(numbers: np.ndarray, size: int) -> np.ndarray:
    """A hash of every `size` numbers in a row, along the last axis."""
    count = numbers.shape[-1] - size + 1
    hashes = np.zeros((*numbers.shape[:-1], count), np.uint64)
    for offset in range(size):
        hashes = (hashes + numbers[..., offset : offset + count].astype(np.uint64)) * HASH_BASE
        hashes ^= hashes >> np.uint64(29)
    return hashes


def count_in(ordered: np.ndarray, values: np.ndarray) -> np.ndarray:
    """How often each value occurs in a sorted array."""
    flat = values.ravel()
    order = np.argsort(flat)  # searching in order keeps the search in the processor's cache
    counts = np.empty(len(flat), np.int32)
    counts[order] = ordered.searchsorted(flat[order], "right") - ordered.searchsorted(flat[order])
    return counts.reshape(values.shape)
