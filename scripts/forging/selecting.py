"""Choose the joins to ship: the best marked, in the proportions of real verse."""

import numpy as np

from forging.joins import Joins, batches
from forging.leaning import Leaning
from forging.originals import Originals
from forging.text import Text, count_in, fingerprints
from generator.forger.layout import STOP, WIDTH, best, has_capital, splice
from generator.forger.traits import PERSONS, traits_of

JOINS = 2_800_000
MOST_USES = 45  # of any one head or tail
PERSONIFIED = 0.08  # the share of its uses in which a word such as "Death" has a capital
NEIGHBOURLY = 0.12  # marks given up for a head that could lead or follow
RAREST_CAPITAL = 100  # uses. A rarer one is most often a surname
FAMOUS = 4  # printings, after which a reader may know half a line
SAMPLE, ROUNDS = 30_000, 12
LEAN = 0.03  # marks given up for each unit of leaning


def best_joins(
    joins: Joins,
    heads: np.ndarray,
    tails: np.ndarray,
    marks: np.ndarray,
    leaning: Leaning,
    originals: Originals,
) -> np.ndarray:
    """Indexes of joins that make distinct lines and copy nothing."""
    text, states = joins.text, joins.states
    words = np.r_[text.padded(text.words, states.number).ravel(), 0]
    stops = np.r_[joins.marks.ravel(), 0]

    def lines(some: np.ndarray | slice) -> tuple[np.ndarray, np.ndarray]:
        places = splice(states.hinge[heads[some]], states.hinge[tails[some]])
        return words[places], stops[places]

    # Whole sentences are marked highest, and yet most lines of a sonnet are parts of one.
    kind = 2 * (states.entry[joins.line[heads]] > STOP) + (states.exit[joins.line[tails]] > STOP)
    merit = marks - (np.bincount(kind, marks) / np.bincount(kind))[kind]
    sample = np.random.default_rng(0).choice(len(heads), SAMPLE * len(heads) // JOINS)
    sampled = lines(sample)
    for _ in range(ROUNDS):
        kept = best(merit[sample] + LEAN * leaning.of(*sampled), SAMPLE)
        leaning.correct(sampled[0][kept], sampled[1][kept], step=0.3)
    stray = stray_capitals(text)
    for batch in batches(len(heads), 500_000):
        made = lines(batch)
        merit[batch] += LEAN * leaning.of(*made) - stray[made[0][:, 1:]].any(axis=1)

    famous = _copies(text, states.number) >= FAMOUS
    merit -= famous[joins.line[heads]] | famous[joins.line[tails]]
    numbers = states.number[joins.line[heads]]
    good = np.bincount(numbers, merit > 0, len(text.lengths) + 1) > 0
    merit += NEIGHBOURLY * (good[numbers - 1] | good[numbers + 1])
    order = np.argsort(-merit, kind="stable")
    order = order[_rank_among(joins.line[tails[order]]) < 3 * MOST_USES]
    for halves in (tails, heads):
        order = order[_rank_among(halves[order]) < MOST_USES]
    order = order[: JOINS * 5 // 4]
    hashes, copies = [], []
    for batch in batches(len(order), 500_000):
        some = heads[order[batch]], tails[order[batch]]
        hashes.append(fingerprints(joins.spelled(*some), WIDTH)[:, 0])
        copies.append(originals.copied_by(lines(order[batch])[0]))
    first = np.sort(np.unique(np.concatenate(hashes), return_index=True)[1])
    return order[first[~np.concatenate(copies)[first]]][:JOINS]


def stray_capitals(text: Text) -> np.ndarray:
    """True for a word such as "Brain" or "Thy", whose capital made sense only in its own poem."""
    share = (
        text.counts / np.maximum(np.bincount(text.spelling_of, text.counts), 1)[text.spelling_of]
    )
    capital = np.array(list(map(has_capital, text.vocabulary)))
    rare = (share < PERSONIFIED) | (text.counts < RAREST_CAPITAL)
    return capital & (rare | (traits_of(text.vocabulary) & PERSONS.value > 0))


def _copies(text: Text, numbers: np.ndarray) -> np.ndarray:
    """How often the corpus prints each of these lines."""
    spellings = text.padded(text.spelling_of[text.words], np.arange(len(text.lengths)))
    lines = fingerprints(spellings, WIDTH)[:, 0]
    return count_in(np.sort(lines), lines[numbers])


def _rank_among(keys: np.ndarray) -> np.ndarray:
    """For each key, how many equal keys stand before it."""
    order = np.argsort(keys, kind="stable")
    ranks = np.empty(len(keys), np.int32)
    ranks[order] = np.arange(len(keys)) - keys[order].searchsorted(keys[order])
    return ranks
