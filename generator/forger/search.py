"""Write a sonnet line by line, keeping the most promising drafts alive until it is whole."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from generator.avoiding import Avoided
from generator.forger import weights
from generator.forger.chain import Chain
from generator.forger.judge import Context, Lines, sense
from generator.forger.layout import WIDTH, best, splice
from generator.forger.offers import Offers, draw_offers
from generator.forger.plan import Plan
from generator.forger.seams import copies_across
from generator.forger.stock import Stock
from generator.forger.traits import THIRD_PERSONS

ATTEMPTS = 12
ALTERNATIVES = 4
QUICK_CARE = 0.1  # how choosy effort 1 is, beside the others
OFFERS = 3000  # for each unit of size
# For each offer that the judge reads: how many are drawn, and after how many drafts it is tried.
LOOKED_AT, PAIRINGS = 5, 10
RESERVE = 10  # drafts that may be turned away, for each that is kept
CARRIED_ON = 4  # drafts go on past a planned stop, and a tenth of the rest


@dataclass(frozen=True, slots=True)
class Step:
    """The offers that were tried at one place, the draft and score of each, and those kept."""

    draft: np.ndarray
    offer: np.ndarray
    score: np.ndarray
    kept: np.ndarray


class Search:
    def __init__(
        self, stock: Stock, chain: Chain, avoided: Avoided, size: int, judged: bool
    ) -> None:
        self.stock, self.chain, self.offers = stock, chain, chain.offers
        self.avoided, self.judged = avoided, judged
        self.width, self.tries = 2 * size + 6, 28 * size  # drafts kept, and offers read, at a place
        sources = stock.heads.line[self.offers.head], stock.tails.line[self.offers.tail]
        self.passages = stock.passage[np.stack(sources, axis=1)]

    def run(self, rng: np.random.Generator) -> list[Step] | None:
        """The steps taken, or None if every draft came to a dead end."""
        stock, chain, offers = self.stock, self.chain, self.offers
        drafts, totals = np.zeros((1, 0), np.int64), np.zeros(1)
        context = Context.blank(stock, 1)
        steps = []
        for place, draw in enumerate(rng.random(len(chain.letters))):
            grown, draft, outlook = self._shortlist(drafts, totals, draw)
            if not len(draft):
                return None
            offer = grown[:, -1]
            score = offers.aptness[offer] + chain.mark_fit[place][offers.end_mark[offer]]
            if self.judged:
                distinct, line = np.unique(offer, return_inverse=True)
                quality = stock.quality[offers.join[distinct]]
                lines = Lines(stock, *self._hinges(distinct), quality, offers.leads[distinct])
                if place - 1 in chain.stops:
                    score += weights.CARRY_ON * context.criticism(stock, lines)[draft, line]
                    context = Context.blank(stock, len(drafts))
                score += weights.SENSE * sense(stock, context, draft, lines, line)
            else:
                score += offers.promise[offer]
            width = CARRIED_ON + self.width // 10 if place in chain.stops else self.width
            ranked = _varied(draft, totals[draft] + score + outlook)[: RESERVE * width]
            kept = ranked[list(islice(self._new(grown[ranked]), width))]
            if not len(kept):
                return None
            steps.append(Step(draft, offer, score, kept))
            drafts, totals = grown[kept], totals[draft[kept]] + score[kept]
            if self.judged:
                context = context.after(stock, draft[kept], lines, line[kept])
        return steps

    def _shortlist(
        self, drafts: np.ndarray, totals: np.ndarray, draw: float
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Drafts grown by a line that is worth reading, their parents and their outlook."""
        chain, offers = self.chain, self.offers
        draft, offer = chain.followers(drafts, self.tries * LOOKED_AT, draw)
        grown = np.column_stack([drafts[draft], offer])
        outlook = chain.outlook(grown)
        guess = totals[draft] + outlook + offers.aptness[offer] + offers.promise[offer]
        guess += chain.mark_fit[drafts.shape[1]][offers.end_mark[offer]]
        some = best(guess, self.tries * PAIRINGS)
        some = some[self._is_allowed(grown[some]) & (outlook[some] > -np.inf)]
        if self.judged:
            distinct, line = np.unique(offer[some], return_inverse=True)
            top = np.full(len(distinct), -np.inf)
            np.maximum.at(top, line, guess[some])
            some = some[np.isin(line, best(top, self.tries))]
        return grown[some], draft[some], outlook[some]

    def _new(self, drafts: np.ndarray) -> Iterator[int]:
        """Indexes of the drafts whose last line is not to be avoided, and copies nothing long."""
        stock, avoided, pairs = self.stock, self.avoided, drafts[:, -2:]
        heads, tails = self._hinges(pairs.ravel())
        rows = stock.words.ravel()[splice(heads, tails)].reshape(*pairs.shape, WIDTH)
        lefts, rights = tails.reshape(pairs.shape)[:, 0], heads.reshape(pairs.shape)[:, -1]
        for at, (left, right) in enumerate(zip(lefts // WIDTH, rights // WIDTH, strict=True)):
            *above, line = (list(filter(None, row)) for row in rows[at].tolist())
            if above and copies_across(stock, above[0], left, line, right):
                continue
            if not avoided or avoided.lets_by([stock.vocabulary[word] for word in line]):
                yield at

    def _hinges(self, offer: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        offers, stock = self.offers, self.stock
        return stock.heads.place[offers.head[offer]], stock.tails.place[offers.tail[offer]]

    def _is_allowed(self, drafts: np.ndarray) -> np.ndarray:
        """Whether each draft's last line keeps the rules that the chain cannot remember."""
        stock, place = self.stock, drafts.shape[1] - 1
        earlier, last = drafts[:, :-1], drafts[:, -1:]
        if not place:
            words = stock.words.ravel()[splice(*self._hinges(last[:, 0]))]
            unexplained = (stock.traits_of[words] & THIRD_PERSONS.value).any(axis=1)
            opens = stock.opens[stock.heads.line[self.offers.head[last[:, 0]]]]
            return opens & ~unexplained & stock.can_open[words[:, 0]]
        # A poem lends again only to a follower.
        used = self.passages[earlier].reshape(-1, 2 * place, 1)
        near = (abs(used - self.passages[last]) <= 1).any(axis=1)
        borrowed = (near[:, 0] & ~self.offers.follows[last[:, 0]]) | near[:, 1]
        return ~borrowed


def searches(
    stock: Stock, plan: Plan, rng: np.random.Generator, effort: int, avoided: Avoided
) -> Iterator[tuple[Offers, list[Step]]]:
    """The offers and steps of each search that reaches the end. Each is less choosy."""
    for attempt in range(ATTEMPTS):
        size = effort**2 + attempt * (attempt + 3) // 2
        offers = draw_offers(stock, plan, rng, count=OFFERS * size)
        # The narrowest search, if it were as choosy as the others, would run out of rhymes.
        care = (1 if effort > 1 else QUICK_CARE) / (1 + attempt)
        offers = replace(offers, aptness=care * offers.aptness, promise=care * offers.promise)
        chain = Chain(plan, offers, care * plan.manner.mark_fit(stock.end_lean))
        search = Search(stock, chain, avoided, size, judged=effort > 1)
        if steps := search.run(rng):
            yield offers, steps


def odds_along(steps: list[Step]) -> list[dict[int, float]]:
    """At each place of the best draft: the offer taken, then its main rivals, with their odds."""
    found, draft = [], 0
    for step in reversed(steps):
        taken = step.kept[draft]
        draft = step.draft[taken]
        rivals = np.flatnonzero(step.draft == draft)
        odds = np.exp(step.score - step.score[rivals].max())
        odds /= odds[rivals].sum()
        shown = [taken, *rivals[best(odds[rivals], ALTERNATIVES)]]
        found.append(dict(zip(step.offer[shown].tolist(), odds[shown].tolist(), strict=True)))
    return found[::-1]


def _varied(draft: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Indexes, best first, with each a little less welcome than its draft's last."""
    order = np.lexsort((-scores, draft))
    rank = np.arange(len(order)) - draft.searchsorted(draft)
    return order[np.argsort(weights.SIBLING * rank - scores[order], kind="stable")]
