"""Forge trial sonnets, and correct the forger's habits by what it writes."""

from dataclasses import replace

import numpy as np

from forging.leaning import Leaning
from generator.avoiding import Avoided, Said
from generator.forger import DEFAULT_EFFORT
from generator.forger.manner import Manner
from generator.forger.packing import Arrays
from generator.forger.plan import make_plan
from generator.forger.record import chosen, words_and_marks, write_lines
from generator.forger.search import searches
from generator.forger.stock import Stock

SONNETS = 50  # a round
FORGIVEN = 4  # uses that any source line may have by chance
RARE_ENDING = 0.04  # keeps a rare mark from being leaned on by chance


class Habits:
    """Leanings towards real sonnets' words and endings, and the wear of each source line."""

    def __init__(self, leaning: Leaning, endings: np.ndarray, words: np.ndarray, lines: int):
        """`words` are the stock's, as the text numbers them."""
        self.leaning, self.endings, self.words = leaning, endings, words
        self.end_lean = np.log(endings + RARE_ENDING)
        self.uses = {"head": np.zeros(lines), "tail": np.zeros(lines)}

    def arrays(self) -> Arrays:
        wear = {
            f"{side}_wear": (2 * np.log2(np.maximum(uses / FORGIVEN, 1))).astype(np.uint8)
            for side, uses in self.uses.items()
        }
        return self.leaning.arrays(self.words) | wear | {"end_lean": np.float32(self.end_lean)}

    def correct(self, stock: Stock, round_: int) -> None:
        rng = np.random.default_rng([round_, 2])
        said = Said()
        trials = [self._try(stock, rng, said) for _ in range(SONNETS)]
        words, marks = map(np.vstack, zip(*trials, strict=True))
        step = min(1.0, 4 / (round_ + 1))
        distance = self.leaning.correct(self.words[words], marks, step)
        ends = marks[np.arange(len(marks)), np.count_nonzero(words, axis=1) - 1]
        made = np.eye(self.endings.shape[1])[ends.reshape(SONNETS, -1)].mean(axis=0)
        self.end_lean += 2 * step * np.log((self.endings + RARE_ENDING) / (made + RARE_ENDING))
        print(f"Trial {round_ + 1}: {distance:.2f} from real sonnets", flush=True)

    def _try(
        self, stock: Stock, rng: np.random.Generator, said: Said
    ) -> tuple[np.ndarray, np.ndarray]:
        plan = replace(make_plan(stock, rng, None, None, None), manner=Manner())
        offers, steps = next(searches(stock, plan, rng, DEFAULT_EFFORT, Avoided(said)))
        # Lines that were nearly chosen show a favourite much sooner than the chosen alone.
        shortlisted = np.concatenate([step.offer[step.kept] for step in steps])
        self.uses["head"][stock.heads.line[offers.head[shortlisted]]] += 1
        self.uses["tail"][stock.tails.line[offers.tail[shortlisted]]] += 1
        choices = chosen(offers, steps)
        said.add(write_lines(stock, choices))
        return words_and_marks(stock, choices)
