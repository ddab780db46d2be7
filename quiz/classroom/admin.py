"""Staff invite teachers and reset their passwords here. Rooms stay out of the admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from quiz.classroom import invitations, rooms, sets
from quiz.classroom.models import Teacher
from quiz.common.address import absolute_url
from quiz.common.db import writing


class TeacherForm(forms.ModelForm):
    class Meta:
        model = Teacher
        fields = ["username", "first_name", "last_name", "is_active"]
        help_texts = {
            "username": "What they will sign in with, such as their school email address.",
            "is_active": "Untick this to stop them signing in. Their rooms are kept.",
        }


class OwnerAdmin(admin.ModelAdmin):
    """Deletes an account with what it owns. Any account may teach."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # The stock page would list every student, who are for their teacher alone to see.
        listed = [f"{owner}, with any sets, rooms and students of theirs" for owner in objs]
        return listed, {self.opts.verbose_name_plural: len(listed)}, set(), []

    @writing()
    def delete_model(self, request: HttpRequest, obj: User) -> None:
        for room in obj.rooms.all():
            rooms.delete_room(room=room)
        for poem_set in obj.poem_sets.all():
            sets.delete_set(poem_set=poem_set)
        obj.delete()

    @writing()
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for owner in queryset:
            self.delete_model(request, owner)


admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(OwnerAdmin, UserAdmin):
    pass


@admin.register(Teacher)
class TeacherAdmin(OwnerAdmin):
    form = TeacherForm
    change_form_template = "classroom/admin/teacher_form.html"
    list_display = ["username", "first_name", "last_name", "has_a_password", "last_login"]
    list_filter = ["is_active"]
    search_fields = ["username", "first_name", "last_name"]
    ordering = ["username"]
    actions = ["reset_password"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return invitations.teachers()

    @admin.display(boolean=True)
    def has_a_password(self, teacher: User) -> bool:
        return teacher.has_usable_password()

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            obj.set_unusable_password()
        obj.save()

    def response_add(self, request: HttpRequest, obj: User, *args: Any) -> HttpResponse:
        return self._show_links(request, [obj])

    def response_change(self, request: HttpRequest, obj: User) -> HttpResponse:
        if "_link" in request.POST:
            return self._show_links(request, [obj])
        return super().response_change(request, obj)

    @admin.action(description="Make a link to choose a new password", permissions=["change"])
    def reset_password(self, request: HttpRequest, chosen: QuerySet[User]) -> HttpResponse:
        return self._show_links(request, list(chosen))

    def _show_links(self, request: HttpRequest, teachers: list[User]) -> HttpResponse:
        links = [(t, absolute_url(request, invitations.password_path(teacher=t))) for t in teachers]
        context = {"title": "Send this link", "links": links, "days": invitations.VALID_FOR.days}
        return render(
            request, "classroom/admin/links.html", self.admin_site.each_context(request) | context
        )
