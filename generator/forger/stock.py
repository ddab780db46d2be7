"""The forger's stock: real lines, their states, and the joins that lead from one to another.

head  A real line up to a hinge word.
tail  A real line after a hinge word.
join  A head, and a tail from another poem that follows the same word in the same state.
term  A word as the critic knows it, whatever its spelling, numbered by how common it is.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from generator.forger import weights
from generator.forger.critic import Critic
from generator.forger.layout import CLUE_TERMS, COLUMNS, STOP, WIDTH, first_clue, splice
from generator.forger.manner import count_habits
from generator.forger.packing import Arrays, unpack
from generator.forger.traits import Trait, traits_of
from generator.typography import set_line
from generator.words import MARKS

DATA = Path(__file__).parents[1] / "data" / "forger"
KEY_TERMS = 3
# What the judge asks of a line, and what it weighs to answer.
QUESTIONS, WEIGHED = ("sound", "opens", "follows"), ("figures", "clues", "states")
# A sonnet that began with one of these would seem to have lost its beginning.
CONNECTIVES = frozenset(
    "and but for nor or yet so then thus therefore hence such these this till".split()
)


@dataclass(frozen=True, slots=True)
class Halves:
    """Arrays with an entry for each head, or for each tail."""

    place: np.ndarray  # of the hinge word, in the flattened table of lines
    line: np.ndarray
    length: np.ndarray
    traits: np.ndarray
    key_terms: np.ndarray  # its rarest terms, a row for each rank
    lean: np.ndarray  # towards the counts of real sonnets, and away from the forger's favourites
    habits: np.ndarray  # how often it has each of a manner's
    welcome: np.ndarray  # the judge's opinion of its words and state, in any line but the first


class Stock:
    """The joins of head `n` run from `first_join[n]` to `first_join[n + 1]`."""

    def __init__(self, data: Arrays) -> None:
        self.vocabulary: list[str] = data["vocabulary"].tolist()
        self.term_of, self.rhyme_of, self.onset_of = data["term"], data["rhyme"], data["onset"]
        self.terms: list[int] = self.term_of.tolist()
        self.traits_of = traits_of(self.vocabulary)
        self.term_traits = np.zeros(len(data["topics"]), np.uint32)
        self.term_traits[self.term_of] = self.traits_of * (self.term_of > 0)
        self.can_open = np.array([word.lower() not in CONNECTIVES for word in self.vocabulary])

        self.topics = data["topics"].astype(np.float32)
        self.topics /= np.maximum(np.linalg.norm(self.topics, axis=1, keepdims=True), 1)
        self.has_topic = self.topics.any(axis=1)
        self.stem_of = data["stem"]  # the same for "dream" and "dreaming", and 0 for "the"
        self.subjects, self.subject_odds = data["subjects"], data["subject_odds"]

        # The last row is blank, which `splice` needs for padding.
        self.words, self.marks = data["words"], data["marks"]
        self.opens = data["entry"] < STOP
        self.entry, self.exit = np.maximum(data["entry"], STOP), np.maximum(data["exit"], STOP)
        self.tense, self.shelf_fit = data["tense"], data["shelf_fit"]
        self.passage, self.poet, self.poets = data["passage"], data["poet"], data["poets"].tolist()
        ends = np.arange(len(self.words)), np.count_nonzero(self.words, axis=1) - 1
        self.end_word, self.end_mark = self.words[ends], self.marks[ends]

        self.before, self.after = data["before"], data["after"]  # a few terms, nearest first
        self.has_sequel, self.is_whole = data["has_sequel"], data["is_whole"]
        self.is_loose = data["is_loose"]

        self.length_lean, self.end_lean = data["length_lean"], data["end_lean"]
        self.judge = {q: [data[f"{q}_{part}"] for part in WEIGHED] for q in QUESTIONS}
        self.heads, self.tails = self._halves(data, "head"), self._halves(data, "tail")
        self.heads_by_line = np.argsort(self.heads.place).astype(np.int32)
        self.first_join = np.r_[0, np.cumsum(data["join_counts"], dtype=np.int32)]
        self.join_tails, self.quality = data["join_tails"], data["join_quality"]
        finest = np.maximum.reduceat(self.quality, self.first_join[:-1])
        self.head_promise = np.float32(weights.JOIN) * finest + weights.WELCOME * self.heads.welcome

        self.critic = Critic(data | {"word_vectors": data["word_vectors"] * data["word_scale"]})
        self.link_weights, self.reading_weights = data["link_weights"], data["reading_weights"]

    def topic_of(self, traits: Trait) -> np.ndarray:
        return self.topics[self.term_traits & traits.value > 0].mean(axis=0)

    def can_lead(self, start: np.ndarray, finish: np.ndarray) -> np.ndarray:
        """Whether a line that goes from one source to another can go on to the first's sequel.

        It must end in the same state, or else be whole where the sequel needs nothing more. It must
        end on another word, or a longer run would be copied.
        """
        ours, theirs = self.exit[finish], self.entry[start + 1]
        fits = (ours == theirs) | (self.is_whole[ours] & self.is_loose[theirs])
        ends = self.term_of[self.end_word[start]], self.term_of[self.end_word[finish]]
        return self.has_sequel[start] & fits & (ends[0] != ends[1])

    def forged(
        self, heads: np.ndarray, tails: np.ndarray, leads: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The words and marks of lines, from their hinges. A leader ends with its head's mark."""
        places = splice(heads, tails)
        words, marks = self.words.ravel()[places], self.marks.ravel()[places]
        last = np.count_nonzero(words[leads], axis=1) - 1
        marks[leads, last] = self.end_mark[heads[leads] // WIDTH]
        return words, marks

    def spelled(self, words: np.ndarray, marks: np.ndarray) -> list[tuple[str, str]]:
        pairs = zip(words.tolist(), marks.tolist(), strict=True)
        return [(self.vocabulary[word], MARKS[mark]) for word, mark in pairs if word]

    def text(self, places: np.ndarray) -> list[tuple[str, str]]:
        """The words and marks at some places of the table of lines."""
        return self.spelled(self.words.ravel()[places], self.marks.ravel()[places])

    def source(self, line: int) -> str:
        return set_line(self.text(line * WIDTH + COLUMNS))

    def _halves(self, data: Arrays, side: str) -> Halves:
        place = data[f"{side}s"]
        line, hinge = np.divmod(place, WIDTH)
        inside = (COLUMNS[:, None] <= hinge) == (side == "head")
        whole = np.ascontiguousarray(self.words[line].T)
        words, inner_marks = whole * inside, (self.marks[line].T * inside)[:-1] * (whole[1:] > 0)
        lean = data["word_lean"][words].sum(axis=0) + data["mark_lean"][inner_marks].sum(axis=0)
        lean += data["opening_lean"][words[0]]
        lean += np.float32(weights.WEAR) * data[f"{side}_wear"][line]
        _, clues, states = self.judge["follows"]
        terms = np.minimum(self.term_of[words], CLUE_TERMS - 1)
        welcome = clues[terms].sum(axis=0)
        if side == "head":
            welcome += states[self.entry[line]] + clues[first_clue(terms[0], self.entry[line])]
        return Halves(
            place,
            line,
            length=np.count_nonzero(words, axis=0).astype(np.uint8),
            traits=np.bitwise_or.reduce(self.traits_of[words]) | self.tense[line],
            key_terms=np.sort(self.term_of[words], axis=0)[-KEY_TERMS:].copy(),
            lean=lean,
            habits=count_habits(self.vocabulary, words, inner_marks),
            welcome=welcome,
        )


@cache
def stock() -> Stock:
    return Stock(unpack(DATA))
