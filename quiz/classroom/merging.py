"""Making one student of two, when someone took a nickname before they used their private code."""

from django.db.models import Q

from quiz.classroom.models import Entry, Student
from quiz.classroom.rooms import changing
from quiz.play.guesses import discount_as_repeats, set_player
from quiz.play.models import Guess


def merge(earlier: Student, *, into: Student) -> None:
    """Move a seat's work and browsers to another, whose own work stands.

    If both have answered the same thing, the earlier seat keeps that answer and is marked as
    removed, so that it enters no figure and the teacher can still read it.
    """
    with changing(into.room):
        earlier.devices.update(student=into)
        taken = Q(round__in=into.answers.values("round"))
        if _took_part_in_contest(into):
            # Or a forger could become the judge of their own entry.
            taken |= Q(round__in_contest=True)
        else:
            Entry.objects.filter(student=earlier).update(student=into)
        moving = earlier.answers.exclude(taken)
        if into.player:
            _discount_repeats(earlier, into)
            set_player(guesses=Guess.objects.filter(class_answer__in=moving), player=into.player)
        else:
            into.player, into.joined_at = earlier.player, earlier.joined_at
        moving.update(student=into)
        if not into.rule:
            into.rule, into.approval = earlier.rule, earlier.approval
            into.approved_at = earlier.approved_at
        entry = Entry.objects.filter(student=earlier)
        if earlier.rule not in ("", into.rule) or earlier.answers.exists() or entry.exists():
            Student.objects.filter(pk=earlier.pk).update(removed=True)
        else:
            earlier.delete()
        into.save()


def _took_part_in_contest(student: Student) -> bool:
    entered = Entry.objects.filter(student=student).exists()
    return entered or student.answers.filter(round__in_contest=True).exists()


def _discount_repeats(earlier: Student, into: Student) -> None:
    """One person's guesses on a poem count once."""
    counted = Guess.objects.filter(player=into.player, uncounted="").values("poem")
    repeats = Guess.objects.filter(class_answer__student=earlier, uncounted="", poem__in=counted)
    discount_as_repeats(guesses=repeats)
