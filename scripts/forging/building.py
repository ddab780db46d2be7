"""Put the forger's data together from the stages, and write it."""

import numpy as np

from forging import assembling, sonnets, stages
from forging.labelled import marked_quatrains, subjects
from forging.leaning import Leaning
from forging.selecting import best_joins
from forging.teaching import Lesson, teach, untaught
from forging.trials import Habits
from generator.forger.packing import Arrays, pack
from generator.forger.stock import DATA, Stock

TRIAL_ROUNDS = 18


def real_lines() -> np.ndarray:
    return (stages.unshown_sonnets()[:, None] + np.arange(14)).ravel()


def chain() -> tuple[dict[str, Arrays], np.ndarray]:
    """The files that make the chain, and the lines that they hold."""
    joins, text, marked = stages.joins(), stages.text(), stages.marked_joins()
    marked = marked | {"marks": stages.marker().corrected(**marked)}
    kept = best_joins(
        joins, **marked, leaning=Leaning(text, real_lines()), originals=stages.originals()
    )
    heads, tails, marks = (marked[name][kept] for name in ("heads", "tails", "marks"))
    taught = np.ravel(marked_quatrains(joins)[:2])
    lines = np.unique(joins.line[np.concatenate([heads, tails, taught])])
    by_line = assembling.line_arrays(joins, lines, stages.shelf_odds())
    return {
        "lines": by_line,
        "joins": assembling.chain_arrays(joins, heads, tails, marks, lines),
        "plans": assembling.topic_arrays(joins, by_line, subjects()),
        "critic": assembling.critic_arrays(stages.critic_weights()),
    }, lines


def lesson(lines: np.ndarray) -> Lesson:
    heads, tails, *marks = marked_quatrains(stages.joins())
    places = assembling.places_in(stages.joins(), lines)
    expected = stages.marker().unseen[-heads.size :].reshape(heads.shape)
    sources = stages.joins().states.number[stages.joins().line[heads]]
    leads = np.diff(sources, append=0) == 1
    return Lesson(places[heads], places[tails], assembling.quality(expected), leads, *marks)


def build() -> None:
    files, lines = chain()
    words, state_names = (files["lines"].pop(name) for name in ("word_in_text", "state_names"))
    data = {name: array for arrays in files.values() for name, array in arrays.items()}
    endings = sonnets.ending_shares(stages.text(), stages.unshown_sonnets())
    habits = Habits(Leaning(stages.text(), real_lines()), endings, words, len(lines) + 1)
    blank = Stock(data | untaught(len(state_names)) | habits.arrays())
    judge = teach(blank, lesson(lines), state_names.tolist())
    for round_ in range(TRIAL_ROUNDS):
        habits.correct(Stock(data | judge | habits.arrays()), round_)
    files["judge"] = judge | habits.arrays()
    for name, arrays in files.items():
        pack(DATA / f"{name}.npz", arrays)
