"""Teach the judge, from quatrains whose lines a language model marked in their places."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from forging.tallying import tally
from generator.forger.judge import Context, Lines
from generator.forger.layout import CLUES
from generator.forger.packing import Arrays
from generator.forger.stock import QUESTIONS, WEIGHED, Stock

# How freely each kind of weight may grow: the many sparse ones are held closest.
FREEDOM = {"figures": 0.05, "clues": 0.18, "states": 0.3, "link": 1.0, "reading": 0.02}
PLAIN_FIGURES = (3.0, 0.3, 0.3, 1)  # the columns of a line's evidence that come before its reading
MARK_LETTERS = ",—;:.!?"

Evidence = dict[str, sparse.csr_array]


class Lesson(NamedTuple):
    """Arrays by quatrain and line. Heads and tails are places in the stock."""

    heads: np.ndarray
    tails: np.ndarray
    quality: np.ndarray
    leads: np.ndarray
    sound: np.ndarray
    follows: np.ndarray


def untaught(states: int) -> Arrays:
    """Stand-ins for the weights, so that a stock can be made to learn them with."""
    names = [f"{question}_{part}" for question in QUESTIONS for part in WEIGHED]
    return dict.fromkeys([*names, "link_weights", "reading_weights"], np.zeros(CLUES + states))


def teach(stock: Stock, lesson: Lesson, state_names: list[str]) -> Arrays:
    grammar = grammar_of(state_names)
    found = {}
    for question, (seen, marks) in questions(stock, lesson, grammar).items():
        weights = fit(seen, marks)
        weights["states"] = grammar @ weights["states"]
        found |= {f"{question}_{part}": weights[part] for part in WEIGHED}
        if "link" in weights:
            found["link_weights"] = weights["link"]
            found["reading_weights"] = weights["reading"].reshape(2, -1)
    return {name: weights.astype(np.float32) for name, weights in found.items()}


def questions(
    stock: Stock, lesson: Lesson, grammar: sparse.csr_array
) -> dict[str, tuple[Evidence, np.ndarray]]:
    """For each question, what the judge sees of the lines that it is asked of, and their marks."""
    each, alone, linked = np.arange(len(lesson.heads)), [], []
    context = Context.blank(stock, len(each))
    for place in range(4):
        lines = Lines(stock, *(column[:, place] for column in lesson[:4]))
        seen = lines.evidence(), tally(lines.clues(), CLUES), grammar[lines.entry]
        alone.append(dict(zip(WEIGHED, seen, strict=True)))
        if place:
            link = np.transpose(list(context.evidence(stock, each, lines, each).values()))
            above = context.reading(stock)
            reading = np.hstack([above, above * lines.reading])
            linked.append(alone[-1] | {"link": link, "reading": reading})
        context = context.after(stock, each, lines, each)
    return {
        "sound": (_stacked(alone), lesson.sound.T.ravel()),
        "opens": (_stacked(alone[:1]), lesson.follows[:, 0]),
        "follows": (_stacked(linked), lesson.follows.T[1:].ravel()),
    }


def fit(seen: Evidence, marks: np.ndarray) -> Arrays:
    """A logistic regression, in which a mark between 0 and 1 is that share of a success."""
    sizes = [kind.shape[1] for kind in seen.values()]
    scale = np.repeat([FREEDOM[name] for name in seen], sizes)
    scale[: len(PLAIN_FIGURES)] = PLAIN_FIGURES
    figures = sparse.hstack(list(seen.values())).tocsr() @ sparse.diags_array(scale)
    model = LogisticRegression(fit_intercept=False, solver="newton-cg").fit(
        sparse.vstack([figures, figures]), np.repeat([1, 0], len(marks)), np.r_[marks, 1 - marks]
    )
    return dict(zip(seen, np.split(model.coef_[0] * scale, np.cumsum(sizes)[:-1]), strict=True))


def grammar_of(state_names: list[str]) -> sparse.csr_array:
    """Each state, and each open arc in it, so that a rare state is judged by its parts."""

    def parts(name: str) -> list[str]:
        arcs = name.lstrip(MARK_LETTERS)
        return [name, f"mark {name.removesuffix(arcs)}", *arcs.split()]

    return sparse.csr_array(CountVectorizer(analyzer=parts).fit_transform(state_names))


def _stacked(places: list[dict]) -> Evidence:
    return {
        name: sparse.vstack([sparse.csr_array(place[name]) for place in places], "csr")
        for name in places[0]
    }
