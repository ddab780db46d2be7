"""What a class's votes add up to. Removed students are left out of every figure."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum

from quiz.classroom.models import Answer, Room, Round
from quiz.play.choices import Cue
from quiz.play.models import SiteTally
from quiz.play.models.tallies import ALL_TIME, ANY_ROUND
from quiz.poems.choices import Origin
from quiz.poems.models import PoemTally

# Fewer guesses by other players than this would make the comparison noise.
ENOUGH_OTHERS = 20
HEAT_LEVELS = 4
RIGHT = Q(guess__answer=F("guess__origin"))


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def percent(self) -> int:
        return round(100 * self.part / self.whole) if self.whole else 0


class Split(NamedTuple):
    human: int
    machine: int

    @property
    def total(self) -> int:
        return self.human + self.machine

    @property
    def sides(self) -> list[tuple[str, Share]]:
        return [(origin.label, self.saying(origin)) for origin in Origin]

    def saying(self, origin: str) -> Share:
        return Share(self.human if origin == Origin.HUMAN else self.machine, self.total)


class MarkedLine(NamedTuple):
    text: str
    marks: Split
    heat: int


@dataclass(frozen=True)
class Evidence:
    """One round's votes. It says nothing of the answer, so it can be shown before the reveal."""

    first: Split
    # These three count each student's latest word.
    latest: Split
    lines: list[MarkedLine]
    cues: list[tuple[str, Split]]
    voted_again: int
    to_human: int
    to_machine: int

    @property
    def most_marked(self) -> int | None:
        """The one line with the most marks. There is none in a tie."""
        marks = [line.marks.total for line in self.lines]
        return marks.index(max(marks)) if any(marks) and marks.count(max(marks)) == 1 else None


class Fooler(NamedTuple):
    round: Round
    fooled: Share


@dataclass(frozen=True)
class Closing:
    """A class's first votes on the rounds whose answers are out."""

    right: Share
    others: Share | None
    same_poems: bool
    fooler: Fooler | None
    cues: list[tuple[str, Share]]

    chance = Share(1, 2)


def answers_in(room: Room | int) -> QuerySet[Answer]:
    return Answer.objects.filter(round__room=room, student__removed=False)


def weigh(round_: Round) -> Evidence:
    rows = round_.answers.filter(student__removed=False).order_by("attempt")
    first: dict[int, str] = {}
    second: dict[int, str] = {}
    marks: dict[int, tuple[int, str]] = {}
    cues: dict[int, tuple[str, str]] = {}
    for student, attempt, answer, line, cue in rows.values_list(
        "student", "attempt", "guess__answer", "guess__marked_line", "guess__cue"
    ):
        (first if attempt == 1 else second)[student] = answer
        if line is not None:
            marks[student] = (line, answer)
        if cue:
            cues[student] = (cue, answer)
    by_line, by_cue = Counter(marks.values()), Counter(cues.values())
    texts = round_.passage.lines
    marked = [Split(*(by_line[n, origin] for origin in Origin)) for n in range(len(texts))]
    hottest = max(split.total for split in marked) or 1
    chosen = [(cue.label, Split(*(by_cue[cue, origin] for origin in Origin))) for cue in Cue]
    changed = Counter(now for student, now in second.items() if first.get(student, now) != now)
    return Evidence(
        first=_split(first),
        latest=_split(first | second),
        lines=[
            MarkedLine(text, split, heat=-(-HEAT_LEVELS * split.total // hottest))
            for text, split in zip(texts, marked, strict=True)
        ],
        cues=sorted((row for row in chosen if row[1].total), key=lambda row: -row[1].total),
        voted_again=len(second),
        to_human=changed[Origin.HUMAN],
        to_machine=changed[Origin.MACHINE],
    )


def closing(room: Room, rounds: list[Round]) -> Closing:
    answers = answers_in(room).filter(round__in=rounds, attempt=1)
    by_round, by_cue = _right_by(answers, "round"), _right_by(answers, "guess__cue")
    foolers = [
        Fooler(round_, Share(right.whole - right.part, right.whole))
        for round_ in rounds
        if (right := by_round.get(round_.pk)) and right.part < right.whole
    ]
    others, same_poems = _other_players(room, rounds)
    return Closing(
        right=Share(*(sum(share[i] for share in by_round.values()) for i in (0, 1))),
        others=others if others.whole >= ENOUGH_OTHERS else None,
        same_poems=same_poems,
        fooler=max(foolers, key=lambda f: (f.fooled.percent, f.fooled.part), default=None),
        cues=sorted(
            ((cue.label, by_cue[cue]) for cue in Cue if cue in by_cue),
            key=lambda row: (-row[1].percent, -row[1].whole),
        ),
    )


def _split(votes: dict[int, str]) -> Split:
    counts = Counter(votes.values())
    return Split(counts[Origin.HUMAN], counts[Origin.MACHINE])


def _right_by(answers: QuerySet[Answer], column: str) -> dict[object, Share]:
    rows = answers.values_list(column).annotate(part=Count("pk", filter=RIGHT), whole=Count("pk"))
    return {key: Share(part, whole) for key, part, whole in rows}


def _other_players(room: Room, rounds: list[Round]) -> tuple[Share, bool]:
    """How others did on these poems or, if too few have met them, against the same machine."""
    poem_set = room.poem_set
    ours = Answer.objects.filter(
        round__room=room, guess__counts=True, guess__length=poem_set.length
    )
    poems = [round_.passage.poem_id for round_ in rounds]
    same = _less(
        PoemTally.objects.filter(poem__in=poems, length=poem_set.length),
        ours.filter(guess__poem__in=poems),
    )
    if same.whole >= ENOUGH_OTHERS:
        return same, True
    site = SiteTally.objects.filter(
        period=ALL_TIME, round_number=ANY_ROUND, level=poem_set.level, length=poem_set.length
    )
    return _less(site, ours.filter(guess__level=poem_set.level)), False


def _less(tallies: QuerySet, ours: QuerySet[Answer]) -> Share:
    everyone = tallies.aggregate(whole=Sum("guesses", default=0), missed=Sum("wrong", default=0))
    we = ours.aggregate(whole=Count("pk"), right=Count("pk", filter=RIGHT))
    right = everyone["whole"] - everyone["missed"]
    return Share(right - we["right"], everyone["whole"] - we["whole"])
