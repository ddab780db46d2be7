"""The pool: the generated poems now in play.

Each level keeps `POOL_SIZE` fresh poems, and up to as many again that have been guessed. A poem
that leaves is only marked as rested, since guesses, sets and links may point at it.
"""

import secrets
import time
from collections import Counter
from functools import cache

from django.conf import settings
from django.db.models import Count, Exists, OuterRef

import generator
from generator.avoiding import REMEMBERED, Said
from generator.errors import GeneratorError
from generator.shelves import SHELVES
from quiz.common.db import writing
from quiz.poems.catalogue import add_poems, first_status, from_generator
from quiz.poems.choices import Length, Origin, Provenance, Status
from quiz.poems.levels import pool_levels
from quiz.poems.models import Passage, Poem
from quiz.poems.models.poems import PoemQuerySet

# Enough for a game in which the coin says "machine" every time.
PLAYABLE = 10
# By now a poem's fool rate is known to within about six points, and it makes way for others.
SETTLED_GUESSES = 300
TURN_SECONDS = 0.4
TRIES = 50


def pooled(level: str) -> PoemQuerySet:
    return Poem.objects.dealable().filter(level=level, provenance=Provenance.GENERATED)


def is_playable() -> bool:
    stocks = (pooled(level).filter(version=generator.VERSIONS[level]) for level in pool_levels())
    return all(
        poems.count() >= settings.POOL_SIZE
        or poems.filter(_has(Length.QUATRAIN)).count() >= PLAYABLE
        for poems in stocks
    )


def refill(*, seconds: float = 20) -> bool:
    """Compose fresh poems for about this long at most. Return whether more are wanted.

    Levels take equal turns by the clock, so the slow forger never holds up the quick ones.
    """
    deadline = time.monotonic() + seconds
    for level in pool_levels():
        rest_spent_poems(level=level)
    said = cache(said_by)
    while short := _short_levels():
        for level, fresh in short:
            if time.monotonic() >= deadline:
                return True
            _take_turn(level, fresh, said(level))
    return False


def rest_spent_poems(*, level: str) -> None:
    """Take out poems of an old generator, poems that have settled, and the least promising."""
    poems = pooled(level).filter(featured=False)
    version = generator.VERSIONS[level]
    spent = list(poems.exclude(version=version).values_list("pk", flat=True))
    guessed = poems.filter(version=version, fresh=False).with_promise().order_by("-promise", "-pk")
    kept = 0
    for pk, guesses in guessed.values_list("pk", "guessed"):  # type: ignore[misc]
        if guesses >= SETTLED_GUESSES or kept >= settings.POOL_SIZE:
            spent.append(pk)
        else:
            kept += 1
    spent += _clogging(poems.filter(version=version, fresh=True))
    if spent:
        with writing():
            Poem.objects.filter(pk__in=spent, status=Status.LIVE).update(status=Status.RESTED)


def said_by(level: str) -> Said | None:
    """What a level must not say again. A line met twice would give the forger away."""
    if level != "forger":
        return None
    saved = Poem.objects.filter(level=level, provenance=Provenance.GENERATED).order_by("-pk")
    texts = list(saved.values_list("text", flat=True)[:REMEMBERED])
    return Said("\n".join(reversed(texts)).splitlines())


def compose_poem(
    *, level: str, shelf: str, said: Said | None = None, seed: int | None = None
) -> Poem:
    """Return an unsaved poem that is fit for school, from this seed or the first after it.

    It avoids what has been `said`, and is then added to it.
    """
    seed = secrets.randbits(48) if seed is None else seed
    cause = ""
    for attempt in range(TRIES):
        try:
            made = generator.compose(level, seed=seed + attempt, shelf=shelf, avoid=said)
        except GeneratorError as error:
            # One seed that leads to no rhyme must not stop a refill, or the server's first start.
            cause = f" {error}"
            continue
        if first_status(str(made)) == Status.LIVE:
            if said is not None:
                said.add(made.lines)
            return from_generator(made, shelf=shelf)
    raise GeneratorError(f"The {level} level made nothing fit to show in {TRIES} tries.{cause}")


def shelf_sizes() -> dict[str, int]:
    """How many real poems are in play on each shelf that has any."""
    real = Poem.objects.in_play().filter(level="", origin=Origin.HUMAN, shelf__in=SHELVES)
    return _by_shelf(real) or dict.fromkeys(SHELVES, 1)


def _has(length: str) -> Exists:
    return Exists(Passage.objects.filter(poem=OuterRef("pk"), length=length))


def _clogging(fresh: PoemQuerySet) -> list[int]:
    """Fresh poems to give up when a length runs low, because they have no passage of that length.

    Such poems gather while players use up the others. Keeping them out from the start would
    make the machine's punctuation tidier than the poets'.
    """
    for length in Length.values:
        if fresh.filter(_has(length)).count() < settings.POOL_SIZE / 10:
            lacking = list(fresh.exclude(_has(length)).order_by("pk").values_list("pk", flat=True))
            return lacking[: max(0, len(lacking) - settings.POOL_SIZE // 2)]
    return []


def _by_shelf(poems: PoemQuerySet) -> dict[str, int]:
    return dict(poems.values_list("shelf").annotate(Count("pk")).order_by("shelf"))


def _short_levels() -> list[tuple[str, Counter[str]]]:
    """The levels that want poems, emptiest first, with the fresh poems they have by shelf."""
    stock = [(lv, Counter(_by_shelf(pooled(lv).filter(fresh=True)))) for lv in pool_levels()]
    short = [(level, fresh) for level, fresh in stock if fresh.total() < settings.POOL_SIZE]
    return sorted(short, key=lambda item: item[1].total())


def _take_turn(level: str, fresh: Counter[str], said: Said | None) -> None:
    # Shelves are stocked in proportion to their real poems, so each real poem is dealt as often.
    sizes = shelf_sizes()
    deadline = time.monotonic() + TURN_SECONDS
    poems: list[Poem] = []
    while fresh.total() < settings.POOL_SIZE and (not poems or time.monotonic() < deadline):
        shelf = min(sizes, key=lambda key: fresh[key] / sizes[key])
        poems.append(compose_poem(level=level, shelf=shelf, said=said))
        fresh[shelf] += 1
    add_poems(poems=poems)
