"""Getting into a room, by a typed code or by its link."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from quiz.classroom import codes, reads, seating
from quiz.classroom.errors import Refused
from quiz.classroom.models import Room, Student
from quiz.common import identity
from quiz.common.identity import PlayerRequest
from quiz.common.throttle import Throttle, address

# Only wrong codes count. A school shares one address, so that limit is high and soon over, and
# neither limit touches a room's link, its QR code, or anyone who has joined.
BY_BROWSER = Throttle("join", limit=10, seconds=120)
BY_ADDRESS = Throttle("join-address", limit=600, seconds=60)
TOO_MANY = "Too many wrong codes. Wait two minutes."


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return _ask_for_code(request)
    if BY_BROWSER.blocked(request.player) or BY_ADDRESS.blocked(address(request)):
        return _ask_for_code(request, TOO_MANY + " Or scan the QR code.", status=429)
    code = _typed_code(request)
    if students := reads.student_by_code(code):
        return _claim(request, students[0])
    if room := next(iter(reads.room_by_code(code)), None):
        return (
            redirect("classroom:door", room.key) if room.has_class_list else _enter(request, room)
        )
    BY_BROWSER.hit(request.player)
    BY_ADDRESS.hit(address(request))
    return _ask_for_code(request, "No room has that code. Check it and try again.", status=400)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def door(request: PlayerRequest, key: str) -> HttpResponse:
    """Where a room's link and QR code lead. It takes a tap, so a link preview seats nobody."""
    room = get_object_or_404(Room, key=key)
    if request.method != "POST":
        return _show_door(request, room)
    if "code" not in request.POST:
        return _enter(request, room)
    # One room's private codes are too few to hit by guessing, so the address need not be limited.
    if BY_BROWSER.blocked(request.player):
        return _show_door(request, room, problem=TOO_MANY, status=429)
    if student := room.students.filter(code=_typed_code(request)).first():
        return _claim(request, student)
    BY_BROWSER.hit(request.player)
    problem = f"Nobody here has that code. Yours has {codes.PRIVATE_CODE_LENGTH} characters."
    return _show_door(request, room, problem=problem, status=400)


@require_POST
def not_me(request: PlayerRequest, key: str) -> HttpResponse:
    identity.forget(request)
    return redirect("classroom:door", key)


def _typed_code(request: PlayerRequest) -> str:
    return codes.as_stored(request.POST.get("code", "")[:100])


def _claim(request: PlayerRequest, student: Student) -> HttpResponse:
    # Only the student knows whether an earlier seat here was theirs or a classmate's.
    earlier = seating.find_student(key=student.room.key, player=request.player)
    if earlier and seating.may_be_one(earlier, student) and "also" not in request.POST:
        context = {"earlier": earlier, "student": student}
        return render(request, "classroom/student/was_that_you.html", context)
    try:
        seating.claim_seat(
            student=student, player=request.player, also=request.POST.get("also", "")
        )
    except Refused as refusal:
        return _ask_for_code(request, str(refusal), status=refusal.status)
    return redirect("classroom:room", student.room.key)


def _show_door(
    request: PlayerRequest, room: Room, *, problem: str = "", status: int = 200
) -> HttpResponse:
    student = seating.find_student(key=room.key, player=request.player)
    context = {"room": room, "student": student, "problem": problem}
    return render(request, "classroom/student/door.html", context, status=status)


def _enter(request: PlayerRequest, room: Room) -> HttpResponse:
    try:
        seating.join(room=room, player=request.player)
    except Refused:
        # The door says why, and takes a private code.
        return redirect("classroom:door", room.key)
    return redirect("classroom:room", room.key)


def _ask_for_code(request: PlayerRequest, problem: str = "", status: int = 200) -> HttpResponse:
    context = {"problem": problem, "seats": reads.latest_seats(request.player)}
    return render(request, "classroom/student/join.html", context, status=status)
