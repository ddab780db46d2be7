"""A teacher's front page, and preparing sets."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from quiz.classroom import sets
from quiz.classroom.errors import Refused
from quiz.classroom.forms.sets import OwnPoemForm, SetForm, TitleForm
from quiz.classroom.models import PoemSet, Slot
from quiz.classroom.views.access import (
    TeacherRequest,
    cleaned,
    for_teachers,
    for_the_sets_teacher,
)
from quiz.play.choices import Cue


@require_safe
@for_teachers
def home(request: TeacherRequest) -> HttpResponse:
    present = Q(students__joined_at__isnull=False, students__removed=False)
    rooms = request.user.rooms.annotate(present=Count("students", filter=present))
    context = {
        "rooms": sorted(rooms.select_related("poem_set").order_by("-pk"), key=lambda r: r.over),
        "sets": request.user.poem_sets.annotate(size=Count("slots")).order_by("-pk"),
        "rounds": sets.DEFAULT_ROUNDS,
    }
    return render(request, "classroom/teacher/home.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@for_teachers
def new_set(request: TeacherRequest) -> HttpResponse:
    form = SetForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            poem_set = sets.save_set(*sets.deal_new_set(teacher=request.user, **form.cleaned_data))
            return redirect("classroom:set", poem_set.pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    status = 400 if form.is_bound else 200
    return render(request, "classroom/teacher/new_set.html", {"form": form}, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@for_the_sets_teacher
def preview(request: TeacherRequest, poem_set: PoemSet) -> HttpResponse:
    """The set's poems, and a form that adds one of the teacher's own."""
    form = OwnPoemForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return _back_to(poem_set, sets.add_own_poem(poem_set=poem_set, poem=form.poem()))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"set": poem_set, "slots": _slots(poem_set), "form": form}
    status = 400 if form.is_bound else 200
    return render(request, "classroom/teacher/set.html", context, status=status)


@require_POST
@for_the_sets_teacher
def change_set(request: TeacherRequest, poem_set: PoemSet) -> HttpResponse:
    match request.POST.get("do"):
        case "deal":
            return _back_to(poem_set, sets.add_dealt_poem(poem_set=poem_set))
        case "shuffle":
            sets.shuffle_poems(poem_set=poem_set)
        case "copy":
            poem_set = sets.copy_set(poem_set=poem_set)
        case "rename":
            sets.rename_set(poem_set=poem_set, **cleaned(TitleForm(request.POST)))
        case "delete":
            sets.delete_set(poem_set=poem_set)
            messages.success(request, "The set has been deleted.")
            return redirect("classroom:home")
    return _back_to(poem_set)


@require_POST
@for_the_sets_teacher
def change_slot(request: TeacherRequest, poem_set: PoemSet, slot_id: int) -> HttpResponse:
    # A second click on "Remove" finds it gone, which is what was wanted.
    if slot := poem_set.slots.filter(pk=slot_id).first():
        match request.POST.get("do"):
            case "swap":
                sets.swap_poem(slot=slot)
            case "up":
                sets.move_poem(slot=slot, by=-1)
            case "down":
                sets.move_poem(slot=slot, by=1)
            case "remove":
                sets.remove_poem(slot=slot)
    return _back_to(poem_set, slot)


@require_safe
@for_the_sets_teacher
def printout(request: TeacherRequest, poem_set: PoemSet, sheet: str) -> HttpResponse:
    context = {"set": poem_set, "slots": _slots(poem_set), "cues": Cue.labels}
    return render(request, f"classroom/print/{sheet}.html", context)


def _slots(poem_set: PoemSet) -> list[Slot]:
    return list(poem_set.slots.select_related("passage__poem__poet"))


def _back_to(poem_set: PoemSet, slot: Slot | None = None) -> HttpResponse:
    place = f"#poem-{slot.pk}" if slot and slot.pk else ""
    return redirect(reverse("classroom:set", args=[poem_set.pk]) + place)
