"""All the real verse that a forged line must not copy, whether or not the forger learns from it."""

import re
from array import array
from collections.abc import Iterable
from functools import cache

import numpy as np

from forging.text import Text, count_in, fingerprints, plain
from forging.verse import WORD
from generator.copying import SHORTEST_LINE
from generator.forger.layout import LONGEST_RUN


class Originals:
    """Words are compared by their letters, so that "self-same" is "selfsame"."""

    def __init__(self, text: Text, verse: Iterable[str]) -> None:
        numbers: dict[str, int] = {}

        @cache
        def number(word: str) -> int:
            return numbers.setdefault(re.sub("[-']", "", plain(word)), len(numbers))

        self._number_of = np.array([number(word) for word in text.vocabulary])
        words, short = array("i"), []
        for line in verse:
            found = [number(word) for word in re.findall(WORD, line.replace("’", "'"))]
            words.extend(found)
            if len(found) <= LONGEST_RUN:
                short.append(found + [0] * (LONGEST_RUN + 1 - len(found)))
        self._runs = np.sort(fingerprints(np.array(words), LONGEST_RUN + 1))
        # A longer line is caught as too long a run.
        self._whole = np.sort(fingerprints(np.array(short), LONGEST_RUN + 1)[:, 0])
        # Only clean lines count inside a longer one. The rest are mostly headings and scraps.
        self._short_lines = {}
        for size in range(SHORTEST_LINE, LONGEST_RUN + 1):
            lines = text.padded(self._number_of[text.words], np.flatnonzero(text.lengths == size))
            self._short_lines[size] = np.sort(fingerprints(lines[:, :size], size)[:, 0])

    def copied_by(self, lines: np.ndarray) -> np.ndarray:
        """Whether each padded row of words holds too long a run of verse, or a whole real line."""
        words = self._number_of[lines]
        runs = fingerprints(words, LONGEST_RUN + 1)
        found = count_in(self._runs, runs).any(axis=1) | (count_in(self._whole, runs[:, 0]) > 0)
        for size, short in self._short_lines.items():
            found |= count_in(short, fingerprints(words, size)).any(axis=1)
        return found
