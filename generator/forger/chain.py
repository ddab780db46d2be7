"""The chain from line to line, conditioned on reaching the sonnet's end in good order.

A line may follow another only if it begins in the state that the other ended in. Working back from
the last line gives each offer a weight at each place, which is nil if it leads nowhere.
"""

import numpy as np

from generator.forger import weights
from generator.forger.layout import STOP
from generator.forger.offers import RHYMES, Offers
from generator.forger.plan import Plan

MOST_RHYMES = 3  # that any line is owed


class Chain:
    def __init__(self, plan: Plan, offers: Offers, mark_fit: np.ndarray) -> None:
        """`mark_fit` says how welcome each mark is at the end of each line."""
        self.offers, self.letters = offers, plan.rhymes.replace(" ", "")
        self.stops = plan.manner.stops
        self.mark_fit = mark_fit
        entry, self.rhyme = np.divmod(offers.key, RHYMES)
        merit = np.exp(offers.aptness + offers.promise, dtype=np.float64)
        self.rhyme_choice = weights.RHYME_CHOICE * _rhyme_choice(self.rhyme, offers.onset, merit)
        rhymable = np.exp(self.rhyme_choice.cumsum(axis=0))[:, offers.onset]
        states = max(entry.max(), offers.exit.max()) + 1
        only_stop = np.arange(states) == STOP
        self.totals: dict[int, np.ndarray] = {}
        onward = only_stop
        for place in reversed(range(len(self.letters))):
            onward = only_stop if place in self.stops else onward
            weight = merit * np.exp(self.mark_fit[place])[offers.end_mark] * onward[offers.exit]
            if self.partner(place) < 0:
                weight *= rhymable[self.letters.count(self.letters[place]) - 2]
            self.totals[place] = np.concatenate([[0], weight.cumsum() / (weight.sum() or 1)])
            onward = np.bincount(entry, weight, states) ** weights.CHOICE

    def partner(self, place: int) -> int:
        """The earlier place that sets this one's rhyme, or -1."""
        return self.letters.find(self.letters[place], 0, place)

    def ranges(self, drafts: np.ndarray) -> np.ndarray:
        """Two rows: where the offers that may follow each draft start, and where they end."""
        place = drafts.shape[1]
        state = self.offers.exit[drafts[:, -1]] if place else np.full(len(drafts), STOP)
        if (partner := self.partner(place)) < 0:
            return self.offers.key.searchsorted([state * RHYMES, (state + 1) * RHYMES])
        key = state * RHYMES + self.rhyme[drafts[:, partner]]
        return self.offers.key.searchsorted([key, key + 1])

    def followers(
        self, drafts: np.ndarray, count: int, draw: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Drafts, each beside an offer drawn to follow it. About `count` offers are drawn."""
        totals, ranges = self.totals[drafts.shape[1]], self.ranges(drafts)
        low, high = totals[ranges]
        each = max(2, count // len(set(ranges[0].tolist())))
        # Evenly spaced draws give drafts in one state the same offers, which are then read once.
        points = low[:, None] + (high - low)[:, None] * ((np.arange(each) + draw) / each)
        offer = totals.searchsorted(points, "right") - 1
        fresh = offer < ranges[1, :, None]
        fresh[:, 1:] &= offer[:, 1:] != offer[:, :-1]
        # A rhyme is a new word, and a new letter is a new sound.
        sound = self.offers.onset if self.partner(drafts.shape[1]) >= 0 else self.rhyme
        heard = np.zeros((len(drafts), sound.max() + 1), bool)
        rows = np.arange(len(drafts))[:, None]
        heard[rows, sound[drafts]] = True
        fresh &= ~heard[rows, sound.take(offer, mode="clip")]
        return fresh.nonzero()[0], offer[fresh]

    def outlook(self, drafts: np.ndarray) -> np.ndarray:
        """How much choice each draft has left itself, as log odds. A dead end has none."""
        place = drafts.shape[1]
        if place == len(self.letters):
            return np.zeros(len(drafts))
        low, high = self.totals[place][self.ranges(drafts)]
        with np.errstate(divide="ignore"):
            outlook = weights.CHOICE * np.log(high - low)
        for later, letter in enumerate(self.letters[place + 1 :], place + 1):
            if 0 <= (first := self.partner(later)) < place:
                choice = self.rhyme_choice[self.letters.count(letter, 0, later) - 1]
                outlook += choice[self.offers.onset[drafts[:, first]]]
        return outlook


def _rhyme_choice(rhyme: np.ndarray, onset: np.ndarray, merit: np.ndarray) -> np.ndarray:
    """For each onset, the log of the share of all merit left for its first, second and third rhyme.

    An onset's number stands for its rhyme too, so that "light" and "lay" have different ones.
    """
    own: np.ndarray = np.bincount(onset, merit) / merit.sum()
    family = np.zeros(len(own), np.int64)
    family[onset] = rhyme
    totals: np.ndarray = np.bincount(family, own)
    left: list[np.ndarray] = [totals[family] - own]
    # Later rhymes must do without the family's best, which the earlier ones will have taken.
    for _ in range(MOST_RHYMES):
        top = np.zeros(len(totals))
        np.maximum.at(top, family, own)
        totals, own = totals - top, own * (own < top[family])
        left.append(totals[family])
    del left[1]
    return np.log(np.maximum(left, 1e-12))
