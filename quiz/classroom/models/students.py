"""Students, who have no accounts, and what they send."""

from typing import Self

from django.db import models
from django.db.models import Q

from quiz.classroom import codes
from quiz.classroom.choices import Approval
from quiz.classroom.models.rooms import Room, Round
from quiz.play.models import Guess
from quiz.poems.models import Passage

TEXT_LIMIT = 200


class StudentQuerySet(models.QuerySet["Student"]):
    def present(self) -> Self:
        return self.filter(joined_at__isnull=False, removed=False)


class Student(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="students")
    nickname = models.CharField(max_length=40)
    name = models.CharField(max_length=100, blank=True, help_text="From a class list.")
    code = models.CharField(max_length=9, unique=True, null=True)  # noqa: DJ001 (null once expired)
    player = models.CharField(max_length=64, blank=True, help_text="Whose guesses these are.")
    joined_at = models.DateTimeField(null=True, blank=True)
    removed = models.BooleanField(default=False)
    rule = models.CharField(max_length=TEXT_LIMIT, blank=True, help_text="The exit answer.")
    approval = models.CharField(max_length=10, choices=Approval, default=Approval.WAITING)
    approved_at = models.DateTimeField(null=True, blank=True)

    objects = StudentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_nickname_a_room", fields=["room", "nickname"]),
            models.UniqueConstraint(
                name="one_student_a_player", fields=["room", "player"], condition=~Q(player="")
            ),
        ]

    def __str__(self) -> str:
        return self.nickname

    @property
    def shown_code(self) -> str:
        return codes.as_shown(self.code)


class Device(models.Model):
    """A browser that is signed in to a room as a student. A private code adds another."""

    player = models.CharField(max_length=64)
    room = models.ForeignKey(Room, models.CASCADE, related_name="devices")
    student = models.ForeignKey(Student, models.CASCADE, related_name="devices")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_seat_a_device", fields=["player", "room"])]

    def __str__(self) -> str:
        return f"{self.student}'s device"


class Answer(models.Model):
    """Ties a guess to a student. Deleting it leaves the guess as an anonymous count."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="answers", db_index=False)
    round = models.ForeignKey(Round, models.CASCADE, related_name="answers")
    attempt = models.PositiveSmallIntegerField()
    guess = models.OneToOneField(Guess, models.CASCADE, related_name="class_answer")
    reason = models.CharField(max_length=TEXT_LIMIT, blank=True)
    approval = models.CharField(max_length=10, choices=Approval, default=Approval.WAITING)
    approved_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_answer_a_vote", fields=["student", "round", "attempt"]
            )
        ]

    def __str__(self) -> str:
        return f"{self.student} in {self.round}"


class Entry(models.Model):
    student = models.OneToOneField(Student, models.CASCADE, related_name="entry")
    passage = models.OneToOneField(Passage, models.CASCADE, related_name="entry")
    approval = models.CharField(max_length=10, choices=Approval, default=Approval.WAITING)

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"{self.student}'s entry"
