"""Write out the chosen lines, with the record of where each half came from."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from generator.forger import weights
from generator.forger.layout import WIDTH, best, splice
from generator.forger.offers import Offers
from generator.forger.search import ALTERNATIVES, Step, odds_along
from generator.forger.stock import Stock
from generator.poem import Alternative, Join, Run
from generator.typography import closed, join_words, set_line, set_word


class Choice(NamedTuple):
    """A line of the poem, and the heads and joins that were tried in its place, with their odds."""

    head: int
    join: int
    leads: bool
    rivals: list[tuple[int, int, float]]


def chosen(offers: Offers, steps: list[Step]) -> list[Choice]:
    """The lines of a search's best draft."""
    found = []
    for odds in odds_along(steps):
        rivals = [(int(offers.head[at]), int(offers.join[at]), odds[at]) for at in odds]
        head, join, _ = rivals[0]
        found.append(Choice(head, join, offers.leads[next(iter(odds))], rivals))
    return found


def words_and_marks(stock: Stock, choices: list[Choice]) -> tuple[np.ndarray, np.ndarray]:
    heads = stock.heads.place[[choice.head for choice in choices]]
    tails = stock.tails.place[stock.join_tails[[choice.join for choice in choices]]]
    return stock.forged(heads, tails, np.array([choice.leads for choice in choices]))


def write_lines(stock: Stock, choices: list[Choice]) -> tuple[str, ...]:
    return closed(map(set_line, map(stock.spelled, *words_and_marks(stock, choices))))


def write_runs(stock: Stock, choices: list[Choice], lines: tuple[str, ...]) -> Iterator[Run]:
    for number, (head, join, _, rivals) in enumerate(choices):
        words, hinge = lines[number].split(), int(stock.heads.length[head])
        opening = _line_break(stock, rivals, hinge, lines[number - 1]) if number else None
        yield _run(stock, stock.heads.line[head], number, 0, hinge, opening)
        middle = _hinge(stock, head, join, join_words(words[:hinge]))
        source = stock.tails.line[stock.join_tails[join]]
        yield _run(stock, source, number, hinge, len(words), middle)


def _run(stock: Stock, source: int, line: int, start: int, end: int, join: Join | None) -> Run:
    return Run(line, start, end, stock.source(source), stock.poets[stock.poet[source]], join)


def _line_break(stock: Stock, rivals: list[tuple[int, int, float]], size: int, above: str) -> Join:
    """Every rival is cut to the size of the chosen head, so that none begins as another."""
    heads, joins, odds = map(list, zip(*rivals, strict=True))
    places = splice(stock.heads.place[heads], stock.tails.place[stock.join_tails[joins]])
    return _join(above, [set_line(stock.text(line[:size])) for line in places], odds)


def _hinge(stock: Stock, head: int, join: int, memory: str) -> Join:
    first, end = stock.first_join[head : head + 2]
    odds = np.exp(weights.JOIN * stock.quality[first:end])
    shown = list(dict.fromkeys([join - first, *best(odds, ALTERNATIVES)]))
    places = stock.tails.place[stock.join_tails[first:end][shown]]
    tails = (stock.text(np.arange(at + 1, at - at % WIDTH + WIDTH)) for at in places)
    endings = [join_words(set_word(word) + mark for word, mark in tail) for tail in tails]
    return _join(memory, endings, (odds[shown] / odds.sum()).tolist())


def _join(memory: str, texts: list[str], odds: list[float]) -> Join:
    """The first text is the one chosen. Texts that are the same are one alternative."""
    totals = dict.fromkeys(texts, 0.0)
    for text, chance in zip(texts, odds, strict=True):
        totals[text] += chance
    chosen, *others = (Alternative(text, float(f"{chance:.3g}")) for text, chance in totals.items())
    return Join(memory, chosen, tuple(sorted(others, key=lambda other: -other.odds)))
