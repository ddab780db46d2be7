"""Opening a room, and looking after it and its students."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from quiz.classroom import marks, rooms, seating, sets
from quiz.classroom.errors import Refused
from quiz.classroom.forms.class_list import ClassListForm
from quiz.classroom.forms.rooms import HomeworkForm, LiveRoomForm, time_zones
from quiz.classroom.models import PoemSet, Room
from quiz.classroom.views.access import (
    TeacherRequest,
    for_teachers,
    for_the_rooms_teacher,
    for_the_sets_teacher,
)
from quiz.common.db import writing


@require_POST
@for_teachers
def quick_start(request: TeacherRequest) -> HttpResponse:
    try:
        dealt = sets.deal_new_set(teacher=request.user)
        with writing():
            return _go_live(request, sets.save_set(*dealt))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("classroom:new_set")


@require_POST
@for_the_sets_teacher
def play_live(request: TeacherRequest, poem_set: PoemSet) -> HttpResponse:
    return _go_live(request, poem_set)


@require_http_methods(["GET", "HEAD", "POST"])
@for_the_sets_teacher
def set_homework(request: TeacherRequest, poem_set: PoemSet) -> HttpResponse:
    form = HomeworkForm(_posted(request), initial=HomeworkForm.next_week(), label_suffix="")
    if form.is_valid():
        room = rooms.open_homework(poem_set=poem_set, **form.cleaned_data)
        return redirect("classroom:desk", room.key)
    return _form_page(request, "homework", form, set=poem_set)


@require_http_methods(["GET", "HEAD", "POST"])
@for_the_rooms_teacher
def settings(request: TeacherRequest, room: Room) -> HttpResponse:
    due = room.closes_at.astimezone(room.zone)
    kind, change = (
        (HomeworkForm, rooms.change_homework)
        if room.homework
        else (LiveRoomForm, rooms.change_live_room)
    )
    initial = vars(room) | {"date": due.date(), "time": due.time()}
    form = kind(_posted(request), initial=initial, label_suffix="")
    if form.is_valid():
        change(room=room, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("classroom:desk", room.key)
    return _form_page(request, "settings", form, room=room)


@require_POST
@for_the_rooms_teacher
def delete(request: TeacherRequest, room: Room) -> HttpResponse:
    rooms.delete_room(room=room)
    messages.success(request, "The room has been deleted, with its names and all that was written.")
    return redirect("classroom:home")


@require_http_methods(["GET", "HEAD", "POST"])
@for_the_rooms_teacher
def students(request: TeacherRequest, room: Room) -> HttpResponse:
    form = ClassListForm(_posted(request), label_suffix="")
    if form.is_valid():
        added = seating.add_class_list(room=room, names=form.cleaned_data["names"])
        messages.success(request, f"Names added: {added}. Print the codes and hand them out.")
        if form.left_out:
            messages.info(request, f"Left out, as headings: {form.left_out}.")
        return redirect("classroom:students", room.key)
    return _form_page(request, "students", form, room=room, students=marks.roll(room))


@require_POST
@for_the_rooms_teacher
def remove_or_readmit(request: TeacherRequest, room: Room, student_id: int) -> HttpResponse:
    student = get_object_or_404(room.students, pk=student_id)
    seating.set_removed(student=student, removed=request.POST.get("do") == "remove")
    return redirect(reverse("classroom:students", args=[room.key]) + f"#student-{student.pk}")


@require_safe
@for_the_rooms_teacher
def code_slips(request: TeacherRequest, room: Room) -> HttpResponse:
    listed = [student for student in marks.roll(room) if student.name and not student.removed]
    return render(request, "classroom/print/codes.html", {"room": room, "students": listed})


def _go_live(request: TeacherRequest, poem_set: PoemSet) -> HttpResponse:
    zone = request.POST.get("time_zone", "")
    room = rooms.open_live_room(
        poem_set=poem_set, time_zone=zone if zone in time_zones() else "UTC"
    )
    return redirect("classroom:projector", room.key)


def _posted(request: TeacherRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _form_page(request: TeacherRequest, name: str, form: Form, **context: object) -> HttpResponse:
    status = 400 if form.is_bound else 200
    return render(
        request, f"classroom/teacher/{name}.html", context | {"form": form}, status=status
    )
