"""Every change to the guesses, each with its counters in one transaction."""

from datetime import UTC, datetime
from typing import Any

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import Func, QuerySet
from django.utils import timezone

from quiz.common.batches import Batcher
from quiz.common.db import writing
from quiz.common.prepared import planned_cursor
from quiz.play import tallies
from quiz.play.choices import Setting, Uncounted
from quiz.play.counting import why_uncounted
from quiz.play.models import Guess
from quiz.poems.models import Passage

# Plain SQL, because building these queries would cost more than running them.
_FIELDS = [f for f in Guess._meta.concrete_fields if not (f.primary_key or f.generated)]
_INSERT = f"""INSERT INTO play_guess ({", ".join(str(field.column) for field in _FIELDS)})
    VALUES ({", ".join(["%s"] * len(_FIELDS))}) ON CONFLICT DO NOTHING RETURNING id, counts"""
_MET = "SELECT 1 FROM play_guess WHERE player = %s AND poem_id = %s LIMIT 1"
_USE_UP = "UPDATE poems_poem SET fresh = FALSE WHERE id = %s AND fresh"
_FIRST_SHOWING = "UPDATE play_guess SET fresh = TRUE WHERE id = %s"


def record_guess(
    *,
    player: str,
    game: str,
    round_number: int,
    passage: Passage,
    level: str,
    answer: str,
    setting: str = Setting.SOLO,
    attempt: int = 1,
    marked_line: int | None = None,
    cue: str = "",
    knew: bool = False,
    uncounted: str = "",
    at: datetime | None = None,
) -> Guess:
    """Store a guess and return it. Sent again for the same round, it returns the first unchanged.

    Give `uncounted` only for what the page alone knows: a replay, a preview, a simulated player
    or a late vote. The counting rule finds the other reasons.
    """
    poem, at = passage.poem, at or timezone.now()
    guess = Guess(
        player=player,
        game=game,
        round_number=round_number,
        attempt=attempt,
        setting=setting,
        passage=passage,
        poem=poem,
        origin=poem.origin,
        level=poem.level or level,
        length=passage.length,
        shelf=poem.shelf,
        version=poem.version,
        answer=answer,
        marked_line=marked_line,
        cue=cue,
        knew=knew,
        created_at=at,
        day=at.astimezone(UTC).date(),
    )
    circumstance = uncounted or (Uncounted.SECOND_VOTE if attempt > 1 else "")
    if connection.in_atomic_block:
        # A failure here undoes the caller's whole transaction, which spares it a savepoint.
        with transaction.atomic(savepoint=False):
            return _store_all([(guess, circumstance)])[0]
    return _store_with_others((guess, circumstance))


def _store_all(sent: list[tuple[Guess, str]]) -> list[Guess]:
    stored, counted = [], []
    with planned_cursor() as cursor:
        for guess, circumstance in sent:
            first = _store(cursor, guess, circumstance)
            stored.append(first)
            if first is guess and guess.counts:
                counted.append(guess.pk)
    tallies.add(counted)
    return stored


_store_with_others = Batcher(_store_all)


def _store(cursor: CursorWrapper, guess: Guess, circumstance: str) -> Guess:
    """Insert a guess and return it, or return the one that its round already has."""
    poem = guess.poem
    guess.fresh = False  # A batch that was rolled back may have set it.
    # On PostgreSQL another tab's first guess on this poem may land between the look and the
    # insert. The insert then does nothing, and the next look sees that guess.
    while True:
        cursor.execute(_MET, [guess.player, poem.pk])
        guess.uncounted = why_uncounted(
            poem=poem,
            circumstance=circumstance,
            met_before=bool(cursor.fetchone()),
            knew=guess.knew,
        )
        cursor.execute(_INSERT, _values(guess))
        if row := cursor.fetchone():
            break
        if first := Guess.objects.filter(
            player=guess.player,
            game=guess.game,
            round_number=guess.round_number,
            attempt=guess.attempt,
        ).first():
            return first
    guess.pk, guess.counts = row[0], bool(row[1])
    guess._state.adding, guess._state.db = False, connection.alias
    if poem.fresh and guess.uncounted != Uncounted.SIMULATED:
        # A whole class may have read the poem as fresh. Only one of them uses it up.
        cursor.execute(_USE_UP, [poem.pk])
        if cursor.rowcount:
            guess.fresh = True
            cursor.execute(_FIRST_SHOWING, [guess.pk])
    return guess


@writing()
def set_excluded(*, guesses: QuerySet[Guess], excluded: bool) -> int:
    """Take guesses out of the figures, or put them back. Return how many changed."""
    ids = _locked(guesses.filter(excluded=not excluded))
    if excluded:
        tallies.subtract(ids)
    for batch in _batches(ids):
        batch.update(excluded=excluded)
    if not excluded:
        tallies.add(ids)
    return len(ids)


@writing()
def discount_as_repeats(*, guesses: QuerySet[Guess]) -> None:
    """Stop counting guesses whose player turns out to have met their poems already."""
    ids = _locked(guesses)
    tallies.subtract(ids)
    for batch in _batches(ids):
        batch.update(uncounted=Uncounted.REPEAT)


@writing()
def set_player(*, guesses: QuerySet[Guess], player: str | Func) -> None:
    """Say whose guesses these are. No counter depends on it."""
    guesses.update(player=player)


@writing()
def erase_guesses(*, guesses: QuerySet[Guess]) -> None:
    """Delete guesses as if they were never made, as when a teacher resets a round."""
    ids = _locked(guesses)
    tallies.subtract(ids)
    for batch in _batches(ids):
        batch.delete()


def _values(guess: Guess) -> list[Any]:
    database = connection.ops.connection  # The connection itself, not its thread-local proxy.
    return [field.get_db_prep_save(getattr(guess, field.attname), database) for field in _FIELDS]


def _locked(guesses: QuerySet[Guess]) -> list[int]:
    return list(guesses.select_for_update(of=["self"]).order_by("pk").values_list("pk", flat=True))


def _batches(ids: list[int]) -> list[QuerySet[Guess]]:
    starts = range(0, len(ids), tallies.BATCH)
    return [Guess.objects.filter(pk__in=ids[start : start + tallies.BATCH]) for start in starts]
