"""The anonymous guesses, the passages that they were made on, and the codebook for both."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import Case, Exists, F, Func, OuterRef, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Cast
from django.utils.crypto import salted_hmac

from quiz.dashboard.tables import Column, Table
from quiz.play.choices import Cue, Uncounted
from quiz.play.models import RIGHT, Guess
from quiz.play.models.guesses import GuessQuerySet
from quiz.poems.choices import SHELF_CHOICES, Level, Provenance
from quiz.poems.models import Passage

BATCH = 2000


class Variable(NamedTuple):
    name: str
    source: Any
    meaning: str


class _CommaSeparated(Func):
    """Values joined by the database, with nothing for NULL. None is quoted or guarded."""

    function = "FORMAT"
    output_field = TextField()

    def __init__(self, *sources: Any) -> None:
        super().__init__(Value(",".join(["%s"] * len(sources))), *sources)

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, function="PRINTF", **extra)


def _flag(condition: Any) -> Any:
    return Case(When(condition, then=1), default=0)


def _one_of(values: list[str]) -> str:
    return f"{', '.join(values[:-1])} or {values[-1]}"


# Only numbers and the site's own words may go here, since CSV takes them as they are.
GUESS_VARIABLES = [
    Variable("guess", "pk", "A number that rises in the order guesses were stored."),
    Variable("player", "player", "A code for one browser, the same in each export of this site."),
    Variable("game", "game", "A code for one solo game, or for one class's room."),
    Variable("date", Cast("day", TextField()), "The day in UTC. The time is withheld."),
    Variable("setting", "setting", "solo for a visitor, class for a student in a room."),
    Variable("round", "round_number", "The round of the game, from 1."),
    Variable("attempt", "attempt", "1, or more for a class's later vote on the same round."),
    Variable("level", "level", f"The machine being faced: {_one_of(Level.values)}."),
    Variable("version", "version", "The generator's version. Empty for real and guest poems."),
    Variable("shelf", "shelf", f"{_one_of([key for key, _ in SHELF_CHOICES])}. Empty if none."),
    Variable("length", "length", "couplet, quatrain or sonnet."),
    Variable("poem", "poem_id", "The poem's number."),
    Variable("passage", "passage_id", "The passage's number, as in passages.csv."),
    Variable("first_showing", _flag(Q(fresh=True)), "1 if nobody had guessed the poem before."),
    Variable("origin", "origin", "Who wrote it: human or machine."),
    Variable("answer", "answer", "What the player said: human or machine."),
    Variable("correct", _flag(RIGHT), "1 if the answer is the origin, else 0."),
    Variable("marked_line", F("marked_line") + 1, "The passage's line that decided it, from 1."),
    Variable("cue", "cue", f"What decided it: {_one_of(Cue.values)}. Empty if not given."),
    Variable("knew", _flag(Q(knew=True)), "1 if the player said that they knew the poem."),
    Variable("uncounted", "uncounted", f"Empty, or why not: {_one_of(Uncounted.values)}."),
    Variable("excluded", _flag(Q(excluded=True)), "1 if staff excluded the guess."),
    Variable("counts", _flag(Q(counts=True)), "1 if it is in the figures. Keep only these rows."),
]
PASSAGE_VARIABLES = [
    Variable("passage", "pk", "The passage's number."),
    Variable("poem", "poem_id", "The poem's number."),
    Variable("origin", "poem__origin", "human or machine."),
    Variable("poet", "poem__poet__name", "Who wrote a real poem."),
    Variable("maker", "poem__maker", "What made a guest poem."),
    Variable("title", "poem__title", "The poem's title, if it has one."),
    Variable("seed", "poem__seed", "The seed of a generated poem."),
    Variable("first_line", F("start") + 1, "Where the passage starts in the poem, from 1."),
    Variable("text", "text", "The lines exactly as players saw them."),
]


def guesses_table(guesses: GuessQuerySet) -> Table:
    # Keyed, so that nobody who holds a player's cookie or a room's link can find its rows.
    key = salted_hmac(__name__, "codes", algorithm="sha256").digest()

    @lru_cache(maxsize=4096)
    def code(name: str) -> str:
        # The letter stops a spreadsheet from reading a code such as 12e45 as a number.
        return "x" + hashlib.blake2b(name.encode(), key=key, digest_size=8).hexdigest()

    public, facts = guesses.public(), [it.source for it in GUESS_VARIABLES[3:]]
    rows = (
        (pk, code(player), code(game), *rest)
        for pk, player, game, *rest in _read(public, GUESS_VARIABLES)
    )
    # This shares an interpreter with people's games, so the database does most of the writing.
    as_csv = (
        "".join(
            [f"{pk},{code(player)},{code(game)},{rest}\r\n" for pk, player, game, rest in batch]
        )
        for batch in _batches(public, "player", "game", _CommaSeparated(*facts))
    )
    return Table("guesses", "Guesses", [Column(it.name) for it in GUESS_VARIABLES], rows, as_csv)


def passages_table() -> Table:
    guessed = Passage.objects.filter(Exists(Guess.objects.filter(passage=OuterRef("pk"))))
    rows = _read(guessed.exclude(poem__provenance=Provenance.PRIVATE), PASSAGE_VARIABLES)
    return Table("passages", "Passages", [Column(it.name) for it in PASSAGE_VARIABLES], rows)


def codebook_table() -> Table:
    files = {"guesses.csv": GUESS_VARIABLES, "passages.csv": PASSAGE_VARIABLES}
    rows = [(file, it.name, it.meaning) for file, variables in files.items() for it in variables]
    columns = [Column("file", "File"), Column("column", "Column"), Column("meaning", "Meaning")]
    return Table("codebook", "Codebook", columns, rows)


def _read(rows: QuerySet, variables: list[Variable]) -> Iterator[tuple]:
    return in_batches(rows, *(variable.source for variable in variables[1:]))


def in_batches(rows: QuerySet, *sources: Any) -> Iterator[tuple]:
    """Yield each row's key and `sources`, in flat memory."""
    return chain.from_iterable(_batches(rows, *sources))


def _batches(rows: QuerySet, *sources: Any) -> Iterator[list[tuple]]:
    """Each is a query of its own, so a slow download keeps no transaction open."""
    remaining = ordered = rows.order_by("pk").values_list("pk", *sources)
    while batch := list(remaining[:BATCH]):
        yield batch
        remaining = ordered.filter(pk__gt=batch[-1][0])
