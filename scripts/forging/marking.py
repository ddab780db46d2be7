"""Mark every join by how convincing a line it makes, as learned from model-labelled lines."""

from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.preprocessing import normalize

from forging.joins import Joins, batches
from forging.tallying import tally
from forging.text import TERMS
from generator.forger.layout import COLUMNS

RESTRAINT, FOLDS = 40, 5
EXPECTATION = 0.7  # is worth this many labels


class Marker:
    """A linear model rates each half for its own sake, and trees weigh that with how they fit."""

    def __init__(self, joins: Joins, heads: np.ndarray, tails: np.ndarray, marks: np.ndarray):
        self.joins = joins
        halves = sparse.hstack([self._halves(heads, 0), self._halves(tails, 1)]).tocsr()
        self.linear = Ridge(RESTRAINT, solver="lsqr").fit(halves, marks)
        # Whatever is taught next must see each model as it does on heads that it was not taught.
        folds = PredefinedSplit(joins.line[heads] % FOLDS)
        alone = cross_val_predict(self.linear, halves, marks, cv=folds)
        figures = self._figures(heads, tails, alone)
        self.trees = HistGradientBoostingRegressor(
            learning_rate=0.05,
            max_iter=200,
            max_leaf_nodes=12,
            min_samples_leaf=50,
            max_features=0.4,
            early_stopping=False,
            random_state=0,
        ).fit(figures, marks)
        self.labelled, join = np.unique(_key(heads, tails), return_inverse=True)
        self.totals, self.counts = np.bincount(join, marks), np.bincount(join)
        expected = cross_val_predict(self.trees, figures, marks, cv=folds)
        self.unseen = _blend(expected, self.totals[join] - marks, self.counts[join] - 1)

    def corrected(self, heads: np.ndarray, tails: np.ndarray, marks: np.ndarray) -> np.ndarray:
        """Expected marks, moved towards the labels of those joins that have any."""
        keys = _key(heads, tails)
        join = self.labelled.searchsorted(keys).clip(max=len(self.labelled) - 1)
        known = self.labelled[join] == keys
        return _blend(marks, self.totals[join] * known, self.counts[join] * known)

    def marks(self, heads: np.ndarray, tails: np.ndarray) -> np.ndarray:
        alone = self.ratings[0][heads] + self.ratings[1][tails] + self.linear.intercept_
        return np.concatenate(
            [
                self.trees.predict(self._figures(heads[some], tails[some], alone[some]))
                for some in batches(len(heads), 200_000)
            ]
        ).astype(np.float32)

    @cached_property
    def ratings(self) -> list[np.ndarray]:
        """Every hinge's rating as a head, then as a tail."""
        hinges = np.arange(len(self.joins.line))
        return [
            np.concatenate(
                [self._halves(hinges[b], side) @ part for b in batches(len(hinges), 50_000)]
            )
            for side, part in enumerate(np.split(self.linear.coef_, 2))
        ]

    def _figures(self, heads: np.ndarray, tails: np.ndarray, alone: np.ndarray) -> np.ndarray:
        return np.column_stack([alone, *self.joins.features(heads, tails).values()])

    def _halves(self, hinges: np.ndarray, side: int) -> sparse.csr_array:
        joins, line = self.joins, self.joins.line[hinges]
        inside = (joins.column[hinges, None] < COLUMNS) == side
        states = np.column_stack(
            [joins.states.hinge_state[hinges], (joins.states.entry, joins.states.exit)[side][line]]
        )
        dense = [
            2 * normalize(joins.readings[side][hinges]),
            2 * joins.half_topics[side][hinges],
            2 * joins.settings[line],
            joins.usages[joins.terms[line] * inside].sum(axis=1),
        ]
        terms = tally(joins.terms[line] * inside, TERMS)
        return sparse.hstack(
            [terms, tally(states, len(joins.states.state_names)), np.hstack(dense)], "csr"
        )


def _key(heads: np.ndarray, tails: np.ndarray) -> np.ndarray:
    return heads.astype(np.int64) << 32 | tails


def _blend(expected: np.ndarray, total: np.ndarray, count: np.ndarray) -> np.ndarray:
    return (EXPECTATION * expected + total) / (EXPECTATION + count)
