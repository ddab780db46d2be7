from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from generator.screen import offences
from generator.typography import join_words
from generator.words import DASH, straighten
from quiz.dashboard import curation
from quiz.dashboard.admin.lists import LongListAdmin
from quiz.dashboard.listings import poems_table
from quiz.poems.catalogue import recut
from quiz.poems.choices import SHOWABLE, Level, Origin, Provenance, Status
from quiz.poems.models import Poem, Poet
from quiz.poems.transfer.entries import BadRow, checked
from quiz.poems.transfer.rows import field_named


def poem_link(poem: Poem) -> str:
    return format_html('<a href="{}">{}</a>', reverse("dashboard:poem", args=[poem.pk]), poem)


def mentioning(words: str) -> Q:
    """Poems with this phrase in their text, title or writer's name, typed or as pages set it."""
    typed = straighten(" ".join(words.split()))
    closed = typed.replace(f"{DASH} ", DASH)
    as_set = join_words([closed.replace(DASH, f"{DASH} ")]).strip()
    found, poets = Q(), Q()
    for phrase in {it.replace("'", mark) for it in (typed, closed, as_set) for mark in "'’"}:
        found |= Q(text__icontains=phrase) | Q(title__icontains=phrase) | Q(maker__icontains=phrase)
        poets |= Q(name__icontains=phrase)
    return found | Q(poet__in=list(Poet.objects.filter(poets).values_list("pk", flat=True)))


def _bulk_action(name: str) -> Callable[..., None]:
    @admin.action(description=curation.ACTIONS[name].label, permissions=["change"])
    def act(model_admin: admin.ModelAdmin, request: HttpRequest, poems: Any) -> None:
        changed = curation.curate(poems=poems, action=name, user=request.user)
        messages.success(request, curation.outcome(name, changed))

    act.__name__ = name
    return act


class PoemForm(forms.ModelForm):
    """An edit is held to the same rules as an import."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "maker" in self.fields:
            self.fields["maker"].required = self.instance.level == Level.GUEST

    def clean(self) -> None:
        for name in self.cleaned_data.keys() & {"title", "maker", "source", "text"}:
            try:
                self.cleaned_data[name] = checked(
                    field_named(name) or name, self.cleaned_data[name]
                )
            except BadRow as fault:
                self.add_error(name, str(fault))
        # A browser sends line endings of its own, which are no edit.
        if "text" in self.changed_data and self.cleaned_data.get("text") == self.initial["text"]:
            self.changed_data.remove("text")


@admin.register(Poem)
class PoemAdmin(LongListAdmin):
    as_table = staticmethod(poems_table)
    actions = [_bulk_action(name) for name in curation.ACTIONS]
    form = PoemForm
    list_display = ["poem", "author", "origin", "shelf", "status"]
    list_display_links = None
    list_filter = ["origin", "level", "shelf", "status", "provenance", "featured", "in_hall"]
    list_select_related = ["poet"]
    search_fields = ["text"]
    search_help_text = "A phrase from the poem, its title, or who or what wrote it."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Poem]:
        return Poem.objects.public().defer("record")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Poem], search_term: str
    ) -> tuple[QuerySet[Poem], bool]:
        return queryset.filter(mentioning(search_term)) if search_term else queryset, False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        writer = "poet" if obj.origin == Origin.HUMAN else "maker"
        return ["title", writer, "source", "shelf", "text"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # A generated poem must stay true to the record of its making.
        return (
            ["maker", "source", "shelf", "text"] if obj.provenance == Provenance.GENERATED else []
        )

    def save_model(self, request: HttpRequest, obj: Poem, form: Any, change: bool) -> None:
        changed = list(form.changed_data)
        if "text" in changed:
            new_words = set(offences(obj.text)) - set(offences(form.initial["text"]))
            if new_words and obj.status in SHOWABLE:
                obj.status = Status.SCREENED
                changed.append("status")
                messages.warning(request, f"Screened out for: {', '.join(sorted(new_words))}.")
        # Only what was edited, since play and the pool change other fields meanwhile.
        obj.save(update_fields=changed)
        recut(poem=obj)

    def response_post_save_change(self, request: HttpRequest, obj: Poem) -> Any:
        return redirect("dashboard:poem", obj.pk)

    @admin.display(description="Poem")
    def poem(self, poem: Poem) -> str:
        return poem_link(poem)
