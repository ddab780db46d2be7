"""Finding bursts. No address is stored, so they are known by their pace alone."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from quiz.common.db import writing
from quiz.dashboard.bursts import note_burst
from quiz.dashboard.models import Burst, BurstSearch
from quiz.play.choices import Setting
from quiz.play.models import Guess

# Long enough for a new player to have made a second guess.
DELAY = timedelta(minutes=2)
AT_ONCE = 20_000


class Seen(NamedTuple):
    pk: int
    at: datetime
    player: str
    poem_id: int
    played_on: bool


class Rule(NamedTuple):
    kind: Burst.Kind
    # What the guesses of one burst have in common, or None for a guess that cannot be in one.
    common: Callable[[Seen], object]
    guesses: int
    minutes: int
    # The least share of all visitors' guesses at the time, so that a busy day is not a burst.
    share: float

    @property
    def window(self) -> timedelta:
        return timedelta(minutes=self.minutes)


RULES = (
    Rule(Burst.Kind.PLAYER, lambda guess: guess.player, 30, 1, 0),
    Rule(Burst.Kind.POEM, lambda guess: guess.poem_id, 20, 5, 0.25),
    Rule(Burst.Kind.STRANGERS, lambda guess: None if guess.played_on else True, 40, 5, 0.5),
)
_OVERLAP = max(rule.window for rule in RULES)


def search() -> bool:
    """Look through the guesses made since the last search. Return whether more are waiting."""
    others = Guess.objects.filter(player=OuterRef("player")).exclude(pk=OuterRef("pk"))
    # A class votes on one poem all at once by design.
    guesses = (
        Guess.objects.filter(setting=Setting.SOLO, uncounted="")
        .order_by("created_at")
        .values_list("pk", "created_at", "player", "poem_id", Exists(others))
    )
    last = BurstSearch.objects.first()
    reached = last.reached if last else datetime(2000, 1, 1, tzinfo=UTC)
    # Of any kind, so that the search moves past classes' guesses too.
    waiting = Guess.objects.filter(created_at__gt=reached, created_at__lte=timezone.now() - DELAY)
    until = waiting.order_by("created_at").values_list("created_at", flat=True).last()
    if until is None:
        return False
    new = list(guesses.filter(created_at__gt=reached, created_at__lte=until)[:AT_ONCE])
    earlier = guesses.filter(created_at__range=(reached - _OVERLAP, reached)).reverse()[:AT_ONCE]
    seen = [Seen(*row) for row in [*reversed(list(earlier)), *new]]
    for rule in RULES:
        for run in suspect_runs(seen, rule):
            poem_id = run[0].poem_id if rule.kind == Burst.Kind.POEM else None
            note_burst(kind=rule.kind, guess_ids=[guess.pk for guess in run], poem_id=poem_id)
    more = len(new) == AT_ONCE
    with writing():
        BurstSearch.objects.update_or_create(
            pk=1, defaults={"reached": seen[-1].at if more else until}
        )
    return more


def suspect_runs(seen: Sequence[Seen], rule: Rule) -> Iterator[list[Seen]]:
    """The longest runs in which every guess lies in some window that breaks the rule."""
    times = [guess.at for guess in seen]
    groups: dict[object, list[Seen]] = defaultdict(list)
    for guess in seen:
        if (common := rule.common(guess)) is not None:
            groups[common].append(guess)
    for group in groups.values():
        runs: list[list[int]] = []
        for first, end in enumerate(range(rule.guesses, len(group) + 1)):
            since, until = group[first].at, group[end - 1].at
            everyone = bisect_right(times, until) - bisect_left(times, since)
            if until - since > rule.window or rule.guesses < rule.share * everyone:
                continue
            if runs and first < runs[-1][1]:
                runs[-1][1] = end
            else:
                runs.append([first, end])
        yield from (group[first:end] for first, end in runs)
