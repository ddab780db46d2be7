"""Offer each head the tails that share its state, and describe every such join in figures.

head   A real line up to a hinge word.
tail   Another real line after the same hinge word.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from sklearn.preprocessing import normalize

from forging.states import NO_STATE, States
from forging.text import Text, count_in, fingerprints
from forging.vectors import COMMONEST
from generator.forger.critic import Critic
from generator.forger.layout import COLUMNS, LONGEST_RUN, WIDTH, splice
from generator.forger.traits import THIRD_PERSONS, agreements, traits_of

OFFERS = 80
SAME_PASSAGE = 40  # lines


def batches(count: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))


class Joins:
    """Heads and tails are given as indexes of `states.hinge`."""

    def __init__(
        self, text: Text, states: States, critic: Critic, topics: np.ndarray, usages: np.ndarray
    ) -> None:
        self.text, self.states, self.critic = text, states, critic
        self.topics, self.usages = topics, usages
        self.line, self.column = np.divmod(states.hinge, WIDTH)
        self.lengths = text.lengths[states.number]
        self.terms = text.padded(text.terms, states.number)
        self.marks = text.padded(text.marks, states.number)
        spellings = text.padded(text.spelling_of[text.words], states.number)
        self.spellings = np.r_[spellings.ravel(), 0]

    def offers(self) -> tuple[np.ndarray, np.ndarray]:
        """Each head, paired with the tails that the critic and the wider context like best."""
        left, right = self.readings
        heads_of, tails_of = _groups(self.states.head_key), _groups(self.states.tail_key)
        pairs = []
        for key in sorted(heads_of.keys() & tails_of.keys()):
            heads, tails = heads_of[key], tails_of[key]
            agreement = [normalize(side[tails]) * 3 for side in (left, right)]
            theirs = np.hstack([right[tails], *agreement, 3 * self.settings[self.line[tails]]]).T
            for batch in batches(len(heads), 2000):
                some = heads[batch]
                own = [normalize(side[some]) for side in (left, right)]
                scores = np.hstack([left[some], *own, self.settings[self.line[some]]]) @ theirs
                count = min(OFFERS, len(tails))
                best = np.argpartition(-scores, count - 1, axis=1)[:, :count]
                pairs.append((np.repeat(some, count), tails[best].ravel()))
        heads, tails = (np.concatenate(side).astype(np.int32) for side in zip(*pairs, strict=True))
        fresh = np.concatenate(
            [self._is_fresh(heads[b], tails[b]) for b in batches(len(heads), 1_000_000)]
        )
        return heads[fresh], tails[fresh]

    def spelled(self, heads: np.ndarray, tails: np.ndarray) -> np.ndarray:
        return self.spellings[splice(self.states.hinge[heads], self.states.hinge[tails])]

    def features(self, heads: np.ndarray, tails: np.ndarray) -> dict[str, np.ndarray]:
        """What is known of each join, for the judge to weigh."""
        left, right = self.readings
        head_topic, tail_topic = self.half_topics
        hinge = self.terms.ravel()[self.states.hinge[heads]]
        words = self.spelled(heads, tails)
        rows, column = np.arange(len(heads))[:, None], self.column[heads][:, None]
        near = words[rows, (column + np.arange(-2, 3)) % WIDTH]
        back, on = self._overlaps(heads, tails)
        found = {
            "critic": _dot(left[heads], right[tails]),
            "critic reversed": _dot(left[tails], right[heads]),
            "head's own fit": _dot(left[heads], right[heads]),
            "tail's own fit": _dot(left[tails], right[tails]),
            "heads agree": _dot(normalize(left[heads]), normalize(left[tails])),
            "tails agree": _dot(normalize(right[heads]), normalize(right[tails])),
            "one topic": _dot(head_topic[heads], tail_topic[tails]),
            "head topics agree": _dot(head_topic[heads], head_topic[tails]),
            "tail topics agree": _dot(tail_topic[heads], tail_topic[tails]),
            "settings agree": _dot(*(self.settings[self.line[x]] for x in (heads, tails))),
            "shared before": np.minimum(back, 2),
            "shared after": np.minimum(on, 2),
            "hinge rarity": np.log(hinge),
            "hinge has mark": self.marks.ravel()[self.states.hinge[heads]] > 0,
            "words": np.count_nonzero(words, axis=1),
            "triple seen": np.log1p(count_in(self.runs[3], fingerprints(near[:, 1:4], 3)))[:, 0],
            "four seen": (count_in(self.runs[4], fingerprints(near, 4)) > 0).sum(axis=1),
            "state's use": np.log(self.state_counts[self.states.hinge_state[heads]]),
        }
        scenes = agreements(self.half_traits[0][heads], self.half_traits[1][tails])
        return found | scenes | self._bond_features(heads, tails)

    def _is_fresh(self, heads: np.ndarray, tails: np.ndarray) -> np.ndarray:
        """Whether the halves are short enough, come from different poems and repeat no word."""
        head_line, tail_line = self.line[heads], self.line[tails]
        back, on = self._overlaps(heads, tails)
        head_run = self.column[heads] + 1 + on
        tail_run = self.lengths[tail_line] - self.column[tails] + back
        apart = abs(self.states.number[head_line] - self.states.number[tail_line]) > SAME_PASSAGE
        terms = np.r_[self.terms.ravel(), 0][
            splice(self.states.hinge[heads], self.states.hinge[tails])
        ]
        terms.sort(axis=1)
        repeats = ((terms[:, 1:] == terms[:, :-1]) & (terms[:, 1:] > COMMONEST // 2)).any(axis=1)
        length = self.column[heads] + self.lengths[tail_line] - self.column[tails]
        short = (head_run <= LONGEST_RUN) & (tail_run <= LONGEST_RUN)
        # Each half must add two words that the other's source lacks.
        mixed = (length - head_run >= 2) & (length - tail_run >= 2)
        part = (head_run < self.lengths[head_line]) & (tail_run < self.lengths[tail_line])
        # "Their" in a tail needs a head whose subject is as plural as its own was.
        persons = self.states.hinge_person
        agrees = (persons[heads] == persons[tails]) | ~self.refers_back[tails]
        return apart & short & mixed & part & agrees & ~repeats

    def _overlaps(self, heads: np.ndarray, tails: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How many more words the two sources share, before the hinge and after it."""
        ours, theirs = self.states.hinge[heads], self.states.hinge[tails]
        counts = []
        for step in (-1, 1):
            same, count = np.ones(len(heads), bool), np.zeros(len(heads), np.int8)
            for offset in range(step, step * LONGEST_RUN, step):
                word = self.spellings.take(ours + offset, mode="clip")
                same &= (word > 0) & (word == self.spellings.take(theirs + offset, mode="clip"))
                count += same
            counts.append(count)
        return counts[0], counts[1]

    def _bond_features(self, heads: np.ndarray, tails: np.ndarray) -> dict[str, np.ndarray]:
        """How likely the weakest new pairing is: of a subject with its verb, say."""
        ours, theirs = self.states.hinge_bonds[heads], self.states.hinge_bonds[tails]
        present = (ours[..., 1] > 0) & (theirs[..., 1] > 0)
        new = np.concatenate([ours[..., :1], theirs[..., 1:]], axis=2)
        seen = np.log1p(count_in(self.known_bonds, fingerprints(new, 3))[..., 0])
        lefts, rights = (
            _dot(self.usages[ours[..., side]], self.usages[theirs[..., side]]) for side in (0, 2)
        )
        kin = _dot(self.topics[new[..., 0]], self.topics[new[..., 2]])

        def weakest(values: np.ndarray, otherwise: float) -> np.ndarray:
            return np.where(present, values, otherwise).min(axis=1)

        return {
            "bonds": present.sum(axis=1),
            "bond seen": weakest(np.minimum(seen, 3), 3),
            "bond unseen": (present & (seen == 0)).sum(axis=1),
            "bond like a real one": weakest(np.maximum(lefts, rights), 1),
            "bond's left alike": weakest(lefts, 1),
            "bond's right alike": weakest(rights, 1),
            "bond's topic": weakest(kin, 1),
        }

    @cached_property
    def readings(self) -> tuple[np.ndarray, np.ndarray]:
        """The critic's reading of each side of each hinge."""
        left, right = [], []
        for batch in batches(len(self.line), 4000):
            line, column = self.line[batch], self.column[batch]
            terms, marks, lengths = self.terms[line], self.marks[line], self.lengths[line]
            reader = self.critic.left
            memory = reader.read(reader.blank(len(line)), terms, marks, column + 1)
            left.append(reader.readings(memory))
            right.append(self.critic.read_back(terms, marks, lengths, lengths - column - 1))
        return np.vstack(left), np.vstack(right)

    @cached_property
    def refers_back(self) -> np.ndarray:
        return self.half_traits[1] & THIRD_PERSONS.value > 0

    @cached_property
    def half_traits(self) -> tuple[np.ndarray, np.ndarray]:
        words = self.text.padded(self.text.words, self.states.number)[self.line]
        traits, before = traits_of(self.text.vocabulary)[words], self.column[:, None] >= COLUMNS
        return tuple(np.bitwise_or.reduce(traits * side, axis=1) for side in (before, ~before))

    @cached_property
    def half_topics(self) -> tuple[np.ndarray, np.ndarray]:
        terms, before = self.terms[self.line], self.column[:, None] >= COLUMNS
        return self._topic(terms * before), self._topic(terms * ~before)

    @cached_property
    def settings(self) -> np.ndarray:
        """The topic of the five lines around each line in its source."""
        around = [self.states.number + offset for offset in range(-2, 3)]
        return self._topic(np.hstack([self.text.padded(self.text.terms, n) for n in around]))

    def _topic(self, terms: np.ndarray) -> np.ndarray:
        vectors = self.topics * (np.arange(len(self.topics)) >= COMMONEST)[:, None]
        return normalize(sum(vectors[column] for column in terms.T))

    @cached_property
    def runs(self) -> dict[int, np.ndarray]:
        spellings = self.text.spelling_of[self.text.words]
        return {size: np.sort(fingerprints(spellings, size)) for size in (3, 4)}

    @cached_property
    def known_bonds(self) -> np.ndarray:
        return np.sort(fingerprints(self.states.bonds, 3)[:, 0])

    @cached_property
    def state_counts(self) -> np.ndarray:
        return np.bincount(self.states.hinge_state)


def _groups(keys: np.ndarray) -> dict[int, np.ndarray]:
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    groups = dict(zip(distinct.tolist(), np.split(order, starts[1:]), strict=True))
    groups.pop(NO_STATE, None)
    return groups


def _dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", first, second)
