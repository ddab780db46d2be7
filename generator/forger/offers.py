"""Walk the chain for the lines that one sonnet may be made from.

A line may *lead*: its last state then remembers the real line that it began as, and the line after
it must begin as that line's sequel did. Such a follower never leads, so a poem lends two runs at
most.
"""

from dataclasses import dataclass

import numpy as np

from generator.forger import weights
from generator.forger.layout import best, spans
from generator.forger.plan import Plan
from generator.forger.stock import Halves, Stock
from generator.shelves import SHELVES

RHYMES = 1 << 16
BLOCK = 64  # heads are sampled in blocks, which keep sequels together


@dataclass(frozen=True, slots=True)
class Offers:
    """Arrays with an entry for each line, in order of `key`: the entry state, then the rhyme."""

    head: np.ndarray
    join: np.ndarray
    tail: np.ndarray
    key: np.ndarray
    exit: np.ndarray
    leads: np.ndarray
    follows: np.ndarray
    end_mark: np.ndarray
    onset: np.ndarray
    aptness: np.ndarray  # to the plan, with its share of luck
    promise: np.ndarray  # of sense, before the judge has seen it in its place


def draw_offers(stock: Stock, plan: Plan, rng: np.random.Generator, count: int) -> Offers:
    """Follow the heads that suit the plan into their tails, and keep the best `count` lines."""
    taste = _Taste(stock, plan)
    heads, head_aptness, paired = _draw_heads(stock, taste, rng, count // weights.JOINS_A_HEAD)
    first = stock.first_join[heads]
    owner, join = spans(first, stock.first_join[heads + 1] - first)
    allowed = np.flatnonzero(taste.allows(stock.tails, stock.join_tails[join]))
    owner, join = owner[allowed], join[allowed]
    head, tail = heads[owner], stock.join_tails[join]
    apt = head_aptness[owner] + taste.aptness(stock.tails, tail)
    apt += taste.length_fit[stock.heads.length[head] + stock.tails.length[tail]]
    promise = weights.WELCOME * (stock.heads.welcome[head] + stock.tails.welcome[tail])
    promise += np.float32(weights.JOIN) * stock.quality[join]
    apt += _chance(rng, len(join))
    kept = best(apt + promise + weights.PAIRED * paired[owner], count)
    return _arranged(stock, head[kept], join[kept], apt[kept], promise[kept])


class _Taste:
    """What one plan makes of any head or tail."""

    def __init__(self, stock: Stock, plan: Plan) -> None:
        subject = stock.topics[list(plan.subject_terms)].sum(axis=0)
        cosines = stock.topics @ (subject / np.linalg.norm(subject))
        self.nearness = (np.minimum(cosines, weights.NEAREST) - weights.NEUTRAL) * stock.has_topic
        self.shelf_fit, self.plan = stock.shelf_fit[list(SHELVES).index(plan.shelf)], plan
        self.habits = np.array(plan.manner.habits, np.float32)
        self.length_fit = plan.manner.length_fit(stock.length_lean)

    def allows(self, halves: Halves, some: np.ndarray) -> np.ndarray:
        return halves.traits[some] & self.plan.barred.value == 0

    def aptness(self, halves: Halves, some: np.ndarray) -> np.ndarray:
        about = self.nearness.take(halves.key_terms.take(some, axis=1)).sum(axis=0)
        return (
            weights.SUBJECT * np.minimum(about, weights.ENOUGH)
            + np.float32(weights.SHELF) * self.shelf_fit[halves.line[some]]
            + np.float32(weights.CAST) * (halves.traits[some] & self.plan.favoured.value > 0)
            + halves.lean[some]
            + halves.habits.take(some, axis=0) @ self.habits
        )


def _draw_heads(
    stock: Stock, taste: _Taste, rng: np.random.Generator, count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Heads, their aptness, and whether each was chosen together with a neighbour in its poem."""
    blocks = stock.heads_by_line[: len(stock.heads_by_line) // BLOCK * BLOCK].reshape(-1, BLOCK)
    stride = max(1, blocks.size // (4 * count))
    heads = blocks[rng.integers(stride) :: stride].ravel()
    heads = heads[taste.allows(stock.heads, heads)]
    aptness, line = taste.aptness(stock.heads, heads), stock.heads.line[heads]
    new = np.diff(line, prepend=-1) > 0
    merit = aptness + stock.head_promise[heads]
    alone = np.maximum.reduceat(merit, new.nonzero()[0]) + _chance(rng, int(new.sum()))
    pairs = np.diff(line[new]) * stock.has_sequel[line[new][:-1]] == 1
    pair = np.where(pairs, (alone[:-1] + alone[1:]) / 2 + weights.PAIRED, -np.inf)
    together = np.maximum(np.append(pair, -np.inf), np.append(-np.inf, pair))
    owner = new.cumsum() - 1
    chosen = best(np.maximum(alone, together)[owner], count)
    return heads[chosen], aptness[chosen], (together > alone)[owner[chosen]]


def _arranged(
    stock: Stock, head: np.ndarray, join: np.ndarray, aptness: np.ndarray, promise: np.ndarray
) -> Offers:
    """Each line as an offer, and again as a leader or a follower where it can be one.

    The lines come in the order of their heads' sources.
    """
    start, finish = stock.heads.line[head], stock.tails.line[stock.join_tails[join]]
    new = np.diff(start, prepend=-1) > 0
    source = new.cumsum() - 1
    next_offered = np.append(np.diff(start[new]) == 1, False)[source]
    leaders = np.flatnonzero(next_offered & stock.can_lead(start, finish))
    followers = np.flatnonzero(np.bincount(source[leaders] + 1, minlength=source[-1] + 1)[source])
    line = np.concatenate([np.arange(len(head)), leaders, followers])
    role = np.repeat([0, 1, 2], [len(head), len(leaders), len(followers)])

    own_state = len(stock.is_loose) + source[line]
    key = np.where(role == 2, own_state, stock.entry[start[line]]) * RHYMES
    key += stock.rhyme_of[stock.end_word[finish[line]]]
    # Sorting with each line's number attached is quicker than a stable sort.
    key, order = np.divmod(np.sort(key * len(key) + np.arange(len(key))), len(key))
    line, leads, follows = line[order], role[order] == 1, role[order] == 2
    start, finish = start[line], finish[line]
    return Offers(
        head[line],
        join[line],
        stock.join_tails[join[line]],
        key,
        exit=np.where(leads, own_state[order] + 1, stock.exit[finish]),
        leads=leads,
        follows=follows,
        end_mark=stock.end_mark[np.where(leads, start, finish)],
        onset=stock.onset_of[stock.end_word[finish]],
        aptness=aptness[line],
        promise=promise[line] + weights.SEQUEL * follows,
    )


def _chance(rng: np.random.Generator, size: int) -> np.ndarray:
    return -weights.CHANCE * np.log(rng.standard_exponential(size, np.float32) + 1e-9)
