"""The judge: the chance that a line makes sense itself, and follows from the lines above it.

It weighs the critic's score and other evidence, with weights learned from model-labelled
quatrains. It looks back only to the last planned stop, since what follows may be shown alone.
"""

from dataclasses import dataclass

import numpy as np

from generator.forger import weights
from generator.forger.layout import CLUE_TERMS, STOP, WIDTH, first_clue
from generator.forger.stock import Stock
from generator.forger.traits import THIRD_PERSONS, Trait, agreements

ABOVE = 3  # lines whose words it weighs, since it never learned from more


class Lines:
    """Forged lines, and what the critic reads in each."""

    def __init__(
        self,
        stock: Stock,
        heads: np.ndarray,
        tails: np.ndarray,
        quality: np.ndarray,
        leads: np.ndarray,
    ) -> None:
        words, self.marks = stock.forged(heads, tails, leads)
        self.leads, self.source = leads, heads // WIDTH
        self.terms, self.length = stock.term_of[words], np.count_nonzero(words, axis=1)
        self.traits = np.bitwise_or.reduce(stock.traits_of[words], axis=1)
        self.entry, self.quality = stock.entry[self.source], quality
        self.topic = _unit(stock.topics[self.terms.T].sum(axis=0))
        real = _unit(stock.topics[stock.term_of[stock.words[self.source]].T].sum(axis=0))
        self.faith = (self.topic * real).sum(axis=1)  # to the topic of the line that it began as
        self.reading = stock.critic.read_back(self.terms, self.marks, self.length, self.length)

    def evidence(self) -> np.ndarray:
        """Figures about each line alone."""
        plain = np.ones(len(self.entry)), self.quality, self.length, self.faith
        return np.column_stack([*plain, self.reading])

    def clues(self) -> np.ndarray:
        """Each line's words, then its first word again."""
        terms = np.minimum(self.terms, CLUE_TERMS - 1).astype(np.int32)
        return np.column_stack([terms, first_clue(terms[:, 0], self.entry)])

    def odds(self, stock: Stock, question: str) -> np.ndarray:
        """The log odds of "sound", "opens" or "follows", from the line alone."""
        figures, clues, states = stock.judge[question]
        return self.evidence() @ figures + clues[self.clues()].sum(axis=1) + states[self.entry]


@dataclass(frozen=True, slots=True)
class Context:
    """What stands above in each draft, since its last planned stop."""

    memory: np.ndarray
    terms: np.ndarray  # by draft, line and word
    traits: np.ndarray
    topics: np.ndarray  # by draft and line
    last: np.ndarray  # whether the line above leads, its faith and its quality

    @classmethod
    def blank(cls, stock: Stock, count: int) -> "Context":
        return cls(
            stock.critic.left.blank(count),
            np.zeros((count, 0, WIDTH), np.uint16),
            np.zeros(count, np.uint32),
            np.zeros((count, 0, stock.topics.shape[1]), np.float32),
            np.zeros((3, count)),
        )

    def after(self, stock: Stock, draft: np.ndarray, lines: Lines, line: np.ndarray) -> "Context":
        terms = lines.terms[line]
        return Context(
            stock.critic.read_on(self.memory[draft], terms, lines.marks[line], lines.length[line]),
            np.concatenate([self.terms[draft, 1 - ABOVE :], terms[:, None]], axis=1),
            self.traits[draft] | lines.traits[line],
            np.concatenate([self.topics[draft, 1 - ABOVE :], lines.topic[line, None]], axis=1),
            np.stack([lines.leads[line], lines.faith[line], lines.quality[line]]),
        )

    def reading(self, stock: Stock) -> np.ndarray:
        return stock.critic.left.readings(self.memory)

    def criticism(self, stock: Stock, lines: Lines) -> np.ndarray:
        """The critic's score for each draft and line."""
        return self.reading(stock) @ lines.reading.T

    def evidence(
        self, stock: Stock, draft: np.ndarray, lines: Lines, line: np.ndarray
    ) -> dict[str, np.ndarray]:
        """Figures about each line as the next of its draft."""
        critic, runs_on = self.criticism(stock, lines)[draft, line], lines.entry[line] > STOP
        above, own, terms = self.traits[draft], lines.traits[line], lines.terms[line]
        near = (self.topics[:, -1] @ lines.topic.T)[draft, line]
        speakers = (Trait.ME | Trait.WE | Trait.THOU | Trait.YOU).value
        sequel, faith, quality = self.last[:, draft]
        return agreements(above, own) | {
            "sequel": sequel,
            "sequel in mid-sentence": sequel * runs_on,
            "sequel to a faithful line": sequel * faith,
            "faithful sequel": sequel * lines.faith[line],
            "critic of a sequel": sequel * critic,
            "quality of the line above": quality,
            "lines above": np.full(len(line), self.terms.shape[1]),
            "critic": critic,
            "critic in mid-sentence": critic * runs_on,
            "topic of the line above": near,
            "topic in mid-sentence": near * runs_on,
            "topic of the quatrain": (_unit(self.topics.sum(1)) @ lines.topic.T)[draft, line],
            "topic words again": _again(stock.stem_of[self.terms], draft, stock.stem_of[terms]),
            "words again": _again(self.terms, draft, terms),
            "same opening": (self.terms[draft, :, 0] == terms[:, :1]).sum(axis=1),
            "new speaker": own & ~above & speakers > 0,
            "same speaker": own & above & speakers > 0,
            "new third person": own & ~above & THIRD_PERSONS.value > 0,
            "same third person": own & above & THIRD_PERSONS.value > 0,
        }


def sense(
    stock: Stock, context: Context, draft: np.ndarray, lines: Lines, line: np.ndarray
) -> np.ndarray:
    """How likely each line is to make sense as the next of its draft, on a log scale."""
    if context.terms.shape[1]:
        above, together = stock.reading_weights
        reading = context.reading(stock)
        odds = (reading * together) @ lines.reading.T + (reading @ above)[:, None]
        odds = (odds + lines.odds(stock, "follows"))[draft, line]
        odds += stock.link_weights @ list(context.evidence(stock, draft, lines, line).values())
    else:
        odds = lines.odds(stock, "opens")[line]
    return _log_chance(odds) + weights.SOUND * _log_chance(lines.odds(stock, "sound"))[line]


def _again(above: np.ndarray, draft: np.ndarray, words: np.ndarray) -> np.ndarray:
    """How many of each row's words stand above in its draft. Zero is no word."""
    said = np.zeros((len(above), max(above.max(), words.max()) + 1), np.uint8)
    np.put_along_axis(said, above.reshape(len(above), -1), 1, axis=1)
    said[:, 0] = 0
    return said[draft[:, None], words].sum(axis=1)


def _log_chance(odds: np.ndarray) -> np.ndarray:
    return -np.log1p(np.exp(-odds))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
