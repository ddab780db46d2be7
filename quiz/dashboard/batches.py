"""Batches of poems for staff to read before any player sees them."""

import random
import time

from django.db.models import F

from generator.errors import GeneratorError
from quiz.common.db import writing
from quiz.dashboard.models import Batch
from quiz.poems.catalogue import add_poems
from quiz.poems.choices import Level, Status
from quiz.poems.models import Poem
from quiz.poems.models.poems import PoemQuerySet
from quiz.poems.pool import compose_poem, said_by, shelf_sizes

LARGEST = 50
MOST_WAITING = 200
TURN_SECONDS = 1


def awaiting_review() -> PoemQuerySet:
    # Naming the levels lets the database use its index of poems by level and status.
    return Poem.objects.public().filter(level__in=["", *Level.values], status=Status.REVIEW)


def room_left() -> int:
    ordered = sum(batch.wanted - batch.made for batch in Batch.objects.filter(failure=""))
    return max(0, MOST_WAITING - ordered - awaiting_review().count())


@writing()
def order_batch(*, level: str, shelf: str, count: int) -> Batch:
    Batch.objects.exclude(failure="").delete()
    return Batch.objects.create(level=level, shelf=shelf, wanted=count)


def fill_batches() -> bool:
    """Compose for the oldest batch for about a second. Return whether there was one."""
    batch = Batch.objects.filter(failure="").order_by("pk").first()
    if batch is None:
        return False
    # Another host may be at the same batch. Whichever saves second finds no row, and gives way.
    unchanged = Batch.objects.filter(pk=batch.pk, made=batch.made)
    poems, failure = _compose(batch)
    with writing():
        if unchanged.update(made=F("made") + len(poems), failure=failure):
            add_poems(poems=poems)
        Batch.objects.filter(made=F("wanted")).delete()
    return True


def _compose(batch: Batch) -> tuple[list[Poem], str]:
    shelves = {batch.shelf: 1} if batch.shelf else shelf_sizes()
    said = said_by(batch.level)
    deadline = time.monotonic() + TURN_SECONDS
    poems: list[Poem] = []
    for shelf in random.choices(list(shelves), list(shelves.values()), k=batch.wanted - batch.made):
        try:
            poems.append(compose_poem(level=batch.level, shelf=shelf, said=said))
        except GeneratorError as error:
            return poems, str(error)
        poems[-1].status = Status.REVIEW
        if time.monotonic() >= deadline:
            break
    return poems, ""
