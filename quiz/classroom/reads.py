"""The reads that a whole class makes at once, each turned into SQL only once."""

from django.db.models import Func, QuerySet
from django.db.models.functions import Now

from quiz.classroom.evidence import answers_in
from quiz.classroom.models import Answer, Device, PoemSet, Room, Round, Student
from quiz.common.prepared import prepared

# A plain function, not an aggregate, so that the query has no GROUP BY and always gives one row.
_COUNT = Func("pk", function="COUNT")


@prepared
def room_by_code(code: str) -> QuerySet[Room]:
    return Room.objects.filter(code=code)


@prepared
def teachers_room(teacher_id: int, key: str) -> QuerySet[Room]:
    return Room.objects.filter(teacher=teacher_id, key=key).select_related("poem_set")


@prepared
def level(poem_set_id: int) -> QuerySet[PoemSet, tuple[str]]:
    return PoemSet.objects.filter(pk=poem_set_id).values_list("level")


@prepared
def student_by_code(code: str) -> QuerySet[Student]:
    return Student.objects.filter(code=code).select_related("room")


@prepared
def seated(key: str, player: str) -> QuerySet[Student]:
    students = Student.objects.filter(devices__player=player, devices__room__key=key)
    return students.select_related("room")


@prepared
def latest_seats(player: str) -> QuerySet[Device]:
    seats = Device.objects.filter(player=player, room__closes_at__gt=Now())
    return seats.select_related("student", "room").order_by("-pk")[:3]


@prepared
def has_nickname(room_id: int, nickname: str) -> QuerySet[Student, tuple[int]]:
    return Student.objects.filter(room=room_id, nickname=nickname).values_list("pk")


@prepared
def has_player(room_id: int, player: str) -> QuerySet[Student, tuple[int]]:
    # The exclusion lets the query use an index that leaves out those who have not joined.
    return Student.objects.filter(room=room_id, player=player).exclude(player="").values_list("pk")


@prepared
def round_by_number(room_id: int, number: int) -> QuerySet[Round]:
    return _with_poems().filter(room=room_id, number=number)


@prepared
def rounds(room_id: int) -> QuerySet[Round]:
    return _with_poems().filter(room=room_id, opened=True)


@prepared
def count_present(room_id: int) -> QuerySet[Student, tuple[int]]:
    return Student.objects.filter(room=room_id).present().values_list(_COUNT)


@prepared
def count_rules(room_id: int) -> QuerySet[Student, tuple[int]]:
    return Student.objects.filter(room=room_id).present().exclude(rule="").values_list(_COUNT)


@prepared
def count_votes(room_id: int, number: int, attempt: int) -> QuerySet[Answer, tuple[int]]:
    return answers_in(room_id).filter(round__number=number, attempt=attempt).values_list(_COUNT)


def _with_poems() -> QuerySet[Round]:
    return Round.objects.select_related("passage__poem__poet").defer(
        "passage__poem__record", "passage__poem__settings", "passage__poem__shipped"
    )
