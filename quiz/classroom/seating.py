"""Who is in a room: joining, class lists, removal."""

from collections import Counter
from collections.abc import Sequence

from django.utils import timezone

from quiz.classroom import codes, nicknames, reads
from quiz.classroom.errors import Refused
from quiz.classroom.merging import merge
from quiz.classroom.models import Device, Room, Student
from quiz.classroom.rooms import changing
from quiz.common.db import writing
from quiz.common.identity import new_player


def find_student(*, key: str, player: str) -> Student | None:
    """Who this browser is in the room with this key, whether or not they have been removed."""
    return next(iter(reads.seated(key, player)), None)


@writing()
def join(*, room: Room, player: str) -> Student:
    """Seat a browser under a new nickname, unless it has a seat already."""
    admitted = Room.objects.open().filter(pk=room.pk, locked=False).touch()
    if student := find_student(key=room.key, player=player):
        return student
    if not admitted:
        raise Refused(
            "This room has closed." if room.over else "This room is locked. Ask your teacher."
        )
    student = Student(
        room=room,
        nickname=next(n for n in nicknames.candidates() if not reads.has_nickname(room.pk, n)),
        code=codes.new_code(codes.PRIVATE_CODE_LENGTH),
    )
    _arrive(student, player, in_time=True)
    Device.objects.create(room=room, student=student, player=player)
    return student


def may_be_one(earlier: Student, student: Student) -> bool:
    """Whether a browser's earlier seat could be this student's own, taken without their code."""
    apart = earlier.name or earlier.removed or student.removed or student.room.over
    return earlier != student and not apart


@writing()
def claim_seat(*, student: Student, player: str, also: str = "") -> None:
    """Seat a browser as the student whose private code it gave, even in a locked room.

    `also` is the nickname of the browser's earlier seat, if the student says that it was theirs.
    """
    Room.objects.filter(pk=student.room_id).touch()
    if not (found := reads.student_by_code(student.code)):
        raise Refused("That code no longer works.")
    [student] = found
    earlier = find_student(key=student.room.key, player=player)
    if earlier and earlier.nickname == also and may_be_one(earlier, student):
        merge(earlier, into=student)
    if not student.player:
        # One who first comes after the end may read the answers, but did not take part.
        _arrive(student, player, in_time=not student.room.over)
    if earlier:
        Device.objects.filter(room=student.room, player=player).update(student=student)
    else:
        Device.objects.create(room=student.room, player=player, student=student)


def add_class_list(*, room: Room, names: Sequence[str]) -> int:
    """Give each name a nickname and a private code, and return how many were new.

    Two students may share a name, and the same list pasted again adds nobody.
    """
    with changing(room, for_students=False):
        if room.expired:
            raise Refused("This room has expired, and no longer keeps names.")
        listed = Counter(room.students.values_list("name", flat=True))
        taken = set(room.students.values_list("nickname", flat=True))
        students = []
        for name in names:
            listed[name] -= 1
            if listed[name] < 0:
                nickname = next(n for n in nicknames.candidates() if n not in taken)
                taken.add(nickname)
                code = codes.new_code(codes.PRIVATE_CODE_LENGTH)
                students.append(Student(room=room, name=name, nickname=nickname, code=code))
        Student.objects.bulk_create(students, batch_size=500)
        room.has_class_list = True
    return len(students)


def set_removed(*, student: Student, removed: bool) -> None:
    """Remove a student from every screen and figure, or let them back with their answers."""
    with changing(student.room):
        Student.objects.filter(pk=student.pk).update(removed=removed)


def _arrive(student: Student, player: str, *, in_time: bool) -> None:
    # On a shared computer, the browser's identity may already stand for a classmate.
    student.player = new_player() if reads.has_player(student.room_id, player) else player
    student.joined_at = timezone.now() if in_time else None
    student.save()
