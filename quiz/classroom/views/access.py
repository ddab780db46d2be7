"""Who may use a page. To everyone else, a room or a set does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.forms import BaseForm
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from quiz.classroom import reads
from quiz.classroom.errors import Malformed, Refused
from quiz.classroom.models import PoemSet, Room
from quiz.classroom.seating import find_student
from quiz.common.identity import PlayerRequest

View = Callable[..., HttpResponseBase]


class TeacherRequest(PlayerRequest):
    user: User


def for_teachers(view: View) -> View:
    return never_cache(login_required(view))


def for_the_rooms_teacher(view: View) -> View:
    @wraps(view)
    def with_room(request: TeacherRequest, key: str, **arguments: Any) -> HttpResponseBase:
        if not (rooms := reads.teachers_room(request.user.pk, key)):
            raise Http404
        try:
            return view(request, rooms[0], **arguments)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("classroom:desk", key)

    return for_teachers(with_room)


def for_the_sets_teacher(view: View) -> View:
    @wraps(view)
    def with_set(request: TeacherRequest, pk: int, **arguments: Any) -> HttpResponseBase:
        poem_set = get_object_or_404(PoemSet, pk=pk, teacher=request.user)
        try:
            return view(request, poem_set, **arguments)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("classroom:set", pk)

    return for_teachers(with_set)


def for_the_rooms_students(view: View) -> View:
    @wraps(view)
    def with_student(request: PlayerRequest, key: str, **arguments: Any) -> HttpResponseBase:
        if student := find_student(key=key, player=request.player):
            return view(request, student, **arguments)
        if not Room.objects.filter(key=key).exists():
            raise Http404
        return redirect("classroom:door", key)

    return never_cache(with_student)


def from_script(request: PlayerRequest) -> bool:
    """Whether a page's script sent this, and so wants the new screen and not a whole page."""
    return "HTTP_X_SCREEN" in request.META


def unchanged() -> HttpResponse:
    return HttpResponse(status=204)


def cleaned(form: BaseForm) -> dict[str, Any]:
    """The data of a form that has no page of its own on which to show its errors."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    raise Malformed(f"Nothing was saved. Check “{name.replace('_', ' ')}”: {errors[0]}")
