"""The build's stages, each kept in the cache so that a later one can be run again alone.

Delete a stage's file, and those of the stages after it, to redo it.
"""

import json
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from corpus.poems import all_poems
from corpus.sources import cache_folder, gutenberg_lines
from forging import choosing, held_out, shelving, sonnets, vectors
from forging.joins import Joins
from forging.labelled import marked_lines
from forging.marking import Marker
from forging.originals import Originals
from forging.pruning import pruned
from forging.states import States, find_states
from forging.text import Text
from forging.verse import Token, read_verse
from generator.forger.critic import Critic
from generator.forger.packing import Arrays

CRITIC_STEPS = 10_000


def _path(name: str) -> Path:
    folder = cache_folder() / "forger"
    folder.mkdir(exist_ok=True)
    return folder / name


def _kept(name: str, make: Callable[[], Arrays]) -> Arrays:
    path = _path(f"{name}.npz")
    if not path.exists():
        print(f"Making {name}", flush=True)
        np.savez(_path("unfinished.npz"), allow_pickle=False, **make())
        _path("unfinished.npz").replace(path)
    with np.load(path) as file:
        return dict(file)


@cache
def text() -> Text:
    """All the verse that the forger may learn from."""

    def make() -> Arrays:
        whole = Text.of(read_verse(gutenberg_lines()))
        shown = [poem.lines for poem in all_poems() if poem.sonnet]
        kept = whole.without(held_out.shown_lines(whole, shown))
        return {"vocabulary": np.array(kept.vocabulary)} | {
            name: getattr(kept, name) for name in ("words", "marks", "starts")
        }

    arrays = _kept("text", make)
    return Text(arrays.pop("vocabulary").tolist(), **arrays)


def originals() -> Originals:
    shipped = (line for poem in all_poems() for line in poem.lines)
    return Originals(text(), chain(gutenberg_lines(), shipped))


@cache
def word_vectors() -> Arrays:
    return _kept(
        "vectors",
        lambda: {
            "topics": vectors.topic_vectors(text().terms, text().line_of, 64),
            "usages": vectors.usage_vectors(text().terms, 64),
        },
    )


@cache
def critic_weights() -> Arrays:
    def make() -> Arrays:
        from forging.critic import train  # PyTorch is slow to import

        start = np.hstack([4 * word_vectors()["usages"], 3.5 * word_vectors()["topics"][:, :48]])
        return train(text(), start, CRITIC_STEPS)

    return _kept("critic", make)


def _parsed() -> Iterator[tuple[int, int, list[Token]]]:
    path = _path("parsed.jsonl")
    path.touch()
    with path.open("r+") as file:
        rows = {tuple(json.loads(row[1 : row.index("]") + 1])): row for row in file}
        wanted = choosing.sentences(text())
        if missing := [span for span in wanted if span not in rows]:
            from forging.parsing import parse  # spaCy is slow to import

            print(f"Parsing {len(missing):,} sentences", flush=True)
            sentences = ([text().line(number) for number in range(*span)] for span in missing)
            for span, tokens in zip(missing, parse(sentences), strict=True):
                rows[span] = json.dumps([span, tokens]) + "\n"
                file.write(rows[span])
    for span in wanted:
        yield *span, [Token(*token) for token in json.loads(rows.pop(span))[1]]


@cache
def states() -> States:
    return States(**_kept("states", lambda: vars(find_states(text(), _parsed()))))


@cache
def shelf_odds() -> np.ndarray:
    return _kept("shelves", lambda: {"odds": shelving.shelf_odds(text())})["odds"]


@cache
def unshown_sonnets() -> np.ndarray:
    return _kept("sonnets", lambda: {"firsts": sonnets.find_sonnets(text())})["firsts"]


@cache
def joins() -> Joins:
    return Joins(text(), pruned(text(), states()), Critic(critic_weights()), **word_vectors())


@cache
def marker() -> Marker:
    return Marker(joins(), *marked_lines(joins()))


@cache
def marked_joins() -> Arrays:
    def make() -> Arrays:
        heads, tails = joins().offers()
        return {"heads": heads, "tails": tails, "marks": marker().marks(heads, tails)}

    return _kept("joins", make)
