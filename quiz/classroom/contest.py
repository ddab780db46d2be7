"""The forgery contest: students' lab poems, mixed with real passages and judged by the class."""

import random
from typing import NamedTuple

from django.db.models import Count, Q

import generator
from generator.passages import LENGTHS
from generator.poem import Poem as Made
from generator.screen import offences
from generator.typography import typeset
from quiz.classroom import rooms, sets
from quiz.classroom.choices import Approval, Phase
from quiz.classroom.errors import Refused
from quiz.classroom.models import Entry, Room, Round, Student
from quiz.poems.catalogue import add_private_passage, from_generator
from quiz.poems.choices import Length, Origin
from quiz.poems.models import Passage

# Short enough that a class can judge everyone's entry in ten minutes.
LENGTH = Length.QUATRAIN
LINES = LENGTHS[LENGTH]
MOST_REAL_PASSAGES = 30


class Standing(NamedTuple):
    place: int
    nickname: str
    fooled: int
    votes: int
    passage: Passage
    student_id: int


def contestant(player: str) -> Student | None:
    """Who this browser is in a room whose contest is under way, if any."""
    contests = Room.objects.open().filter(phase__in=[Phase.FORGING, Phase.JUDGING])
    students = Student.objects.present().filter(devices__player=player, room__in=contests)
    return students.select_related("room").order_by("joined_at").last()


def submit_entry(*, student: Student, made: Made) -> None:
    """Enter a poem's first quatrain, in place of any earlier entry. It awaits approval afresh."""
    lines = made.lines[:LINES]
    if len(lines) < LINES:
        raise Refused(f"An entry needs {LINES} lines. Make a longer poem.")
    if offences("\n".join(lines)):
        raise Refused("That poem has a word that is not fit for school. Make another.")
    if generator.holds_real_line(lines):
        raise Refused("That poem copies a whole real line. Try fewer words of memory.")
    poem = from_generator(made, shelf="")
    poem.text = "\n".join(lines)
    poem.record = [run for run in poem.record if run["line"] < LINES]
    room = student.room
    with rooms.changing(room, for_students=False):
        if room.phase != Phase.FORGING or room.over or student.removed:
            raise Refused("The contest is not taking entries just now.")
        others = Entry.objects.filter(student__room=room).exclude(student=student)
        if others.filter(passage__text="\n".join(typeset(lines))).exists():
            raise Refused("A classmate has entered those very lines. Roll another poem.")
        earlier = Entry.objects.filter(student=student).values_list("passage", flat=True)
        sets.delete_unused_private_poems(passage_ids=earlier)
        Entry.objects.create(student=student, passage=add_private_passage(poem=poem))


def was_judged(room: Room) -> bool:
    return room.rounds.filter(in_contest=True).exists()


def deal_real_passages(room: Room) -> list[Passage]:
    """The passages among which the entries will hide. Call it before `changing`."""
    # The class knows how many entered, so the number of real passages must not follow from it.
    most = min(len(_approved(room)) + 2, MOST_REAL_PASSAGES)
    count = random.randint(max(2, most // 2), most)
    return sets.deal(room.poem_set, count, length=LENGTH, origin=Origin.HUMAN)


def mix_entries(room: Room, real: list[Passage]) -> None:
    """Add the approved entries and the real passages as rounds. Call it inside `changing`."""
    forged = _approved(room)
    rooms.start(room)
    mixed = forged + [passage.pk for passage in real]
    random.SystemRandom().shuffle(mixed)
    Round.objects.bulk_create(
        Round(room=room, number=number, passage_id=pk, in_contest=True, opened=True)
        for number, pk in enumerate(mixed, room.round_count + 1)
    )
    rooms.hold_poems(room)


def standings(room: Room) -> list[Standing]:
    """The forgers by classmates fooled, once revealed. Those who tie share a place."""
    answers = "passage__rounds__answers"
    counted = Q(**{f"{answers}__student__removed": False})
    called_human = Q(**{f"{answers}__guess__answer": Origin.HUMAN})
    entries = (
        Entry.objects.filter(
            student__room=room, student__removed=False, passage__rounds__revealed=True
        )
        .annotate(votes=Count(answers, filter=counted))
        .annotate(fooled=Count(answers, filter=counted & called_human))
        .select_related("student", "passage")
        .order_by("-fooled", "student__nickname")
    )
    table: list[Standing] = []
    for place, entry in enumerate(entries, 1):
        if table and table[-1].fooled == entry.fooled:
            place = table[-1].place
        nickname = entry.student.nickname
        table.append(
            Standing(place, nickname, entry.fooled, entry.votes, entry.passage, entry.student_id)
        )
    return table


def _approved(room: Room) -> list[int]:
    entries = Entry.objects.filter(
        student__room=room, student__removed=False, approval=Approval.APPROVED
    )
    if passage_ids := list(entries.values_list("passage", flat=True)):
        return passage_ids
    raise Refused("Approve at least one entry first, on your desk page.")
