"""Find the leanings that make forged lines use words and marks as often as real sonnets do.

Left alone, a search for safe lines piles up "is", short words and commas.
"""

import numpy as np

from forging.tallying import tally
from forging.text import Text
from generator.forger.layout import WIDTH, has_capital
from generator.forger.packing import Arrays
from generator.words import MARKS

COUNTED_TERMS, COUNTED_OPENINGS = 130, 70
CAUTION = 0.015  # keeps a rare word from being leaned on by chance
TOLERANCE = 0.02  # the gap that is left for each unit of weight, as a share of a count's variance
LONG_WORD = 8
# The quiz's sonnets have more rare words, hyphens, elisions and capitals than those learned from.
RICHER = (1.03, 1.3, 1.4, 1.2)


class Leaning:
    """A weight for each count. Lines are given as rows of words of the text, beside their marks."""

    def __init__(self, text: Text, real: np.ndarray) -> None:
        letters = np.array([len(word) for word in text.vocabulary])
        rank = np.where(text.term_of > 0, text.term_of, text.term_of.max())
        kinds = [("-" in word, "'" in word, has_capital(word)) for word in text.vocabulary]
        self.term_of = text.term_of
        self.figures = np.column_stack([letters / 4, letters >= LONG_WORD, np.log(rank) / 4, kinds])
        self.figures[0] = 0
        counts = self.counts(text.padded(text.words, real), text.padded(text.marks, real))
        self.wanted = counts.mean(axis=0)
        self.wanted[-len(RICHER) :] *= RICHER
        self.spread = np.cov(counts.T) + CAUTION * np.eye(len(self.wanted))
        self.tolerance = TOLERANCE * counts.var(axis=0)
        self.weights = np.zeros(len(self.wanted))

    def counts(self, words: np.ndarray, marks: np.ndarray) -> np.ndarray:
        terms = self.term_of[words]
        tallies = [
            tally(terms * (terms < COUNTED_TERMS), COUNTED_TERMS),
            tally((terms * (terms < COUNTED_OPENINGS))[:, :1], COUNTED_OPENINGS),
            tally(marks[:, :-1] * (words[:, 1:] > 0), len(MARKS)),
            tally(np.count_nonzero(words, axis=1)[:, None], WIDTH + 1),
        ]
        return np.hstack([*(part.toarray() for part in tallies), self.figures[words].sum(axis=1)])

    def correct(self, words: np.ndarray, marks: np.ndarray, step: float) -> float:
        """Take a Newton step from lines made under the present weights. Return their distance."""
        gap = self.wanted - self.counts(words, marks).mean(axis=0)
        change = np.linalg.solve(self.spread, gap - self.tolerance * self.weights)
        self.weights += step * change
        return float(gap @ change)

    def arrays(self, words: np.ndarray) -> Arrays:
        """The weights, spread over these words of the text."""
        sizes = np.cumsum([COUNTED_TERMS, COUNTED_OPENINGS, len(MARKS), WIDTH + 1])
        term, opening, mark, length, figure = np.split(self.weights, sizes)
        terms = self.term_of[words]
        found = {
            "word_lean": term[terms * (terms < COUNTED_TERMS)] + self.figures[words] @ figure,
            "opening_lean": opening[terms * (terms < COUNTED_OPENINGS)],
            "mark_lean": mark,
            "length_lean": length,
        }
        return {name: (np.rint(lean * 32) / 32).astype(np.float32) for name, lean in found.items()}

    def of(self, words: np.ndarray, marks: np.ndarray) -> np.ndarray:
        """How far each line is favoured."""
        lean = self.arrays(np.arange(len(self.term_of)))
        return (
            lean["word_lean"][words].sum(axis=1)
            + lean["opening_lean"][words[:, 0]]
            + lean["mark_lean"][marks[:, :-1] * (words[:, 1:] > 0)].sum(axis=1)
            + lean["length_lean"][np.count_nonzero(words, axis=1)]
        )
