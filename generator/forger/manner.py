"""A sonnet's manner: where it stops, and how far it leans to each of a poet's habits.

The build's leanings make every sonnet an average one. Poets differ far more than that, so each
sonnet draws leanings of its own to add to them. All are in log odds, and were set by comparing
counts in forged sonnets with counts in the quiz's.
"""

from dataclasses import dataclass

import numpy as np

from generator.forger.layout import has_capital
from generator.words import MARKS

# The lines that must end a clause, and their chances in an English and in an Italian sonnet. Each
# leaves a quatrain that can be shown alone.
_STOP_ODDS = {
    (3, 7, 11, 13): (36, 4),
    (3, 7, 13): (30, 54),
    (3, 11, 13): (10, 2),
    (3, 13): (10, 26),
    (7, 11, 13): (14, 14),
}
# The mean and the spread of each leaning: to what a line holds, then to the mark at its end.
_HABITS = {
    "comma": (0.6, 0.9),
    "capital": (0.9, 0.7),
    "small word": (0.05, 0.4),
    "letter": (0.08, 0.1),
    "diction": (1, 0),
}
_ENDINGS = {
    "": (2.2, 1.2),
    ",": (0.5, 0),
    "—": (3.5, 2),
    ":": (-3, 2),
    ";": (-4.3, 2),
    ".": (-5, 0),
    "!": (-5.5, 2.5),
    "?": (-4, 1),
}
_DICTION = {"the": -0.9, "and": -0.4, "a": -0.6, "i": -0.7, "he": -0.9, "they": -1.4}
_DICTION |= {"thou": 1.8, "thee": 1.8, "thy": 1, "our": 1.5, "be": 0.4, "not": 0.6, "so": 1}
_DICTION |= {"which": 2.4, "when": 1.5, "if": 1.5, "as": 1, "nor": 1.3, "or": 0.6, "but": 0.6}
_UNEVEN, _USUAL_WORDS = 0.3, 8  # for the square of a line's distance from the usual length
_SMALL = 3  # letters


@dataclass(frozen=True, slots=True)
class Manner:
    """The default is that of the build's trials: four parts, and no leanings."""

    stops: tuple[int, ...] = (3, 7, 11, 13)
    habits: tuple[float, ...] = (0,) * len(_HABITS)
    endings: tuple[float, ...] = (0,) * len(MARKS)
    uneven: float = 0

    def length_fit(self, lean: np.ndarray) -> np.ndarray:
        """How welcome a line of each number of words is."""
        return lean + self.uneven * (np.arange(len(lean), dtype=np.float32) - _USUAL_WORDS) ** 2

    def mark_fit(self, lean: np.ndarray) -> np.ndarray:
        """How welcome each mark is at the end of each line."""
        # In the trials every quatrain stops, so one that runs on ends as its third line would.
        rows = [at - (at % 4 == 3 and at not in self.stops) for at in range(len(lean))]
        return lean[rows] + np.array(self.endings, np.float32)


def draw_manner(rng: np.random.Generator, italian: bool) -> Manner:
    odds = np.array([both[italian] for both in _STOP_ODDS.values()])
    stops = list(_STOP_ODDS)[rng.choice(len(odds), p=odds / odds.sum())]
    habits = rng.normal(*np.transpose(list(_HABITS.values())))
    endings = rng.normal(*np.transpose([_ENDINGS[mark] for mark in MARKS]))
    return Manner(stops, tuple(habits), tuple(endings), _UNEVEN)


def count_habits(vocabulary: list[str], words: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """A row for each piece of verse, from its column of words and of marks within the line."""
    each = [
        (has_capital(w), 0 < len(w) <= _SMALL, len(w), _DICTION.get(w.lower(), 0))
        for w in vocabulary
    ]
    counts = (of_word[words].sum(axis=0) for of_word in np.array(each, np.float32).T)
    return np.column_stack([(marks == MARKS.index(",")).sum(axis=0, dtype=np.float32), *counts])
