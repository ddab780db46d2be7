"""What a round reads from the database. Each is a look-up in an index."""

from typing import Any

from django.db.models import QuerySet

from quiz.common.prepared import prepared
from quiz.play.models import Guess
from quiz.poems.models import Passage, Poem, PoemTally

# In a very long game, a repeat only keeps clear of this many of the latest poems.
RECENT = 30


@prepared
def poems_met(player: str) -> QuerySet[Guess, tuple[int]]:
    return Guess.objects.filter(player=player).values_list("poem_id").distinct()


@prepared
def recent_poems(player: str, game: str) -> QuerySet[Guess, tuple[int]]:
    guesses = Guess.objects.filter(player=player, game=game).order_by("-round_number")
    return guesses.values_list("poem_id")[:RECENT]


@prepared
def showable_text(passage_id: int) -> QuerySet[Poem, tuple[str]]:
    """A passage's text and nothing else, unless staff or a room have since changed or taken it."""
    poems = Poem.objects.showable().filter(passages=passage_id, passages__current=True)
    return poems.values_list("passages__text")


@prepared
def passage_to_guess(passage_id: int) -> QuerySet[Passage]:
    passages = Passage.objects.filter(pk=passage_id).select_related("poem")
    return passages.defer("poem__record", "poem__shipped", "poem__settings", "poem__created_at")


def _round(player: str, game: str, number: int) -> QuerySet[Guess]:
    return Guess.objects.filter(player=player, game=game, round_number=number)


@prepared
def is_answered(player: str, game: str, number: int) -> QuerySet[Guess, tuple[Any]]:
    return _round(player, game, number).values_list("pk")


@prepared
def guess_to_reveal(player: str, game: str, number: int) -> QuerySet[Guess]:
    guesses = _round(player, game, number).select_related("passage__poem__poet")
    # The record is large, and is fetched only when the x-ray has to be drawn afresh.
    unused = ("record", "settings", "shipped", "created_at", "poet__shipped")
    return guesses.defer("created_at", "day", *(f"passage__poem__{name}" for name in unused))


@prepared
def votes(poem_id: int, length: str, origin: str) -> QuerySet[PoemTally, tuple[int, int]]:
    tally = PoemTally.objects.filter(poem=poem_id, length=length, origin=origin)
    return tally.values_list("guesses", "wrong")
