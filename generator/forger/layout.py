"""Conventions that the forger's data and the code that builds it both follow.

A line is a row of WIDTH word numbers, padded with zeros, beside a row of mark numbers.
"""

import numpy as np

WIDTH = 11
LONGEST_RUN = 6
COLUMNS = np.arange(WIDTH, dtype=np.int32)

# A line's first state says what stood before it. These two begin a sentence.
AFTER_FULL_STOP, AFTER_PAUSE = 0, 1
STOP = AFTER_PAUSE  # in a poem, either may follow the end of any sentence

# The judge has a weight for each common term, and two more for it as a line's first.
CLUE_TERMS = 3000
CLUES = 3 * CLUE_TERMS


def first_clue(terms: np.ndarray, entry: np.ndarray) -> np.ndarray:
    """The clue that a line's first term gives, by whether the line opens a sentence."""
    return terms + CLUE_TERMS * (1 + (entry > STOP))


def has_capital(word: str) -> bool:
    """Whether a word of the vocabulary is a name, or is personified as "Death" is."""
    return word[:1].isupper() and word[:2] not in ("I", "I'")


def splice(heads: np.ndarray, tails: np.ndarray) -> np.ndarray:
    """Places in a flattened table of lines: each head's line up to its hinge, then its tail's.

    Heads and tails are the places of the hinge word, which both lines share. The hinge's mark is
    the same in both. Place -1 pads the row, so the table must end in a zero.
    """
    kept = (heads % WIDTH)[:, None]
    after = tails[:, None] + COLUMNS - kept
    after[after >= (tails - tails % WIDTH + WIDTH)[:, None]] = -1
    return np.where(kept >= COLUMNS, heads[:, None] - kept + COLUMNS, after)


def spans(starts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Many ranges laid end to end: which range each number came from, and the numbers."""
    owner = np.repeat(np.arange(len(starts)), counts)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(counts) + counts)[owner]


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """Indexes of the highest scores, in their own order. Of equal scores the first are taken."""
    if count >= len(scores):
        return np.arange(len(scores))
    lowest = np.partition(scores, -count)[-count]
    kept = np.flatnonzero(scores >= lowest)
    ties = np.flatnonzero(scores[kept] == lowest)
    return np.delete(kept, ties[count - len(kept) :]) if len(kept) > count else kept
