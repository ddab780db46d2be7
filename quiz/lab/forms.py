"""Each page's settings. They all live in its address, so a link gives the same result again."""

from typing import Any

from django import forms
from django.http import QueryDict

from generator.words import words
from quiz.lab import texts
from quiz.lab.experiments.sources import File, Source
from quiz.lab.sources import ALL, SourceField, built_in, source_for

MAX_SEED = 999_999
MAX_STEPS = 10_000


def words_field(label: str, initial: str = "", length: int = 80, hint: str = "") -> forms.CharField:
    widget = forms.TextInput(
        {"autocapitalize": "off", "autocomplete": "off", "size": 12, "placeholder": hint or False}
    )
    return forms.CharField(
        label=label, initial=initial, required=False, max_length=length, widget=widget
    )


def chance_field(label: str, initial: float) -> forms.FloatField:
    widget = forms.NumberInput({"type": "range", "step": "0.05"})
    return forms.FloatField(label=label, initial=initial, min_value=0, max_value=1, widget=widget)


def memory_field(memories: range, initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="Words of memory",
        initial=initial,
        coerce=int,
        choices=[(memory, memory) for memory in memories],
        widget=forms.RadioSelect,
    )


class LabForm(forms.Form):
    """A setting that the address leaves out takes its initial value."""

    use_required_attribute = False

    seed = forms.IntegerField(initial=1, min_value=0, max_value=MAX_SEED)

    def __init__(self, query: QueryDict, own: File | None) -> None:
        initial = {name: field.initial for name, field in self.base_fields.items()}
        super().__init__(initial | query.dict(), label_suffix="")
        self.own = own
        for field in self.fields.values():
            if isinstance(field, SourceField):
                field.offer(own)

    def source(self, name: str = "poet") -> Source:
        return source_for(self.cleaned_data[name], self.own, self.cleaned_data.get("blend", ""))

    def query(self) -> QueryDict:
        """The shortest address that gives these settings."""
        query = QueryDict(mutable=True)
        for name, value in self.cleaned_data.items():
            if name == "seed" or value != self.fields[name].initial:
                query[name] = "on" if value is True else "" if value is None else str(value)
        return query


class StatesForm(LabForm):
    a = chance_field("Chance that A stays at A", 0.6)
    e = chance_field("Chance that E stays at E", 0.3)
    steps = forms.IntegerField(initial=0, min_value=0, max_value=MAX_STEPS)


class TextLabForm(LabForm):
    poet = SourceField(label="Learn from", initial="shakespeare")


class WordsForm(LabForm):
    poet = SourceField(label="Compare", initial="shakespeare")
    second = SourceField(label="with", initial="dickinson")
    third = SourceField(label="and with", initial=ALL)
    skip = forms.BooleanField(label="Skip the everyday words", initial=False, required=False)
    word = words_field("Look up a word")

    def clean_word(self) -> str:
        typed = words(self.cleaned_data["word"])
        if len(typed) > 1:
            raise forms.ValidationError("Look up one word at a time. Page 3 takes a phrase.")
        return "".join(typed)


class NextForm(TextLabForm):
    seed = None  # type: ignore[assignment]  # Nothing here is left to chance.
    word = words_field("What comes after", "compare")


class MachineForm(TextLabForm):
    memory = memory_field(range(1, 4), 1)
    line = words_field("Line", length=2000)
    roll = forms.IntegerField(initial=0, min_value=0, max_value=10)
    more = forms.BooleanField(initial=False, required=False)


class PoemForm(TextLabForm):
    blend = SourceField(label="Blend with", initial="", required=False)
    memory = memory_field(range(5), 2)
    words = forms.IntegerField(
        label="Words a line",
        initial=8,
        required=False,
        min_value=1,
        max_value=16,
        widget=forms.NumberInput({"placeholder": "any"}),
    )
    lines = forms.IntegerField(initial=8, min_value=1, max_value=28)
    metre = forms.BooleanField(label="Metre", initial=False, required=False)
    rhyme = forms.BooleanField(label="Rhyme", initial=False, required=False)
    dictionary = forms.BooleanField(
        label="Rhyme from the whole dictionary", initial=False, required=False
    )
    free_verse = forms.BooleanField(label="Lower-case free verse", initial=False, required=False)
    original = forms.BooleanField(label="Never copy a whole line", initial=False, required=False)
    start = words_field("Start with")
    forger = forms.BooleanField(initial=False, required=False)
    subject = words_field("The forger’s subject", hint="any, or try the sea")

    def clean_blend(self) -> str:
        poet, blend = self.cleaned_data.get("poet"), self.cleaned_data["blend"]
        if blend and poet and poet not in built_in().names:
            raise forms.ValidationError("A blend is of two poets. Choose a poet to learn from.")
        return blend

    def recipe(self) -> tuple[tuple[str, Any], ...]:
        """The settings for `generator.lessons.make_poem`."""
        data = self.cleaned_data
        plain = ("memory", "seed", "words", "lines", "metre", "rhyme", "dictionary", "free_verse")
        return (
            *((name, data[name]) for name in plain),
            ("allow_copying", not data["original"]),
            ("start", data["start"] or None),
        )


class TextForm(forms.Form):
    """A paste or a file. Reading it is the generator's job, in another process."""

    text = forms.Field(label="Paste it here", required=False, widget=forms.Textarea({"rows": 7}))
    file = forms.FileField(
        label="Or choose a plain text file",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".txt,.md,text/plain"}),
    )

    def clean(self) -> dict[str, Any]:
        pasted, file = (self.cleaned_data.get("text") or "").strip(), self.cleaned_data.get("file")
        if pasted and file:
            raise forms.ValidationError("Paste a text or choose a file, but not both.")
        # A browser sends each line break as two characters, which is not the user's doing.
        data = pasted.replace("\r\n", "\n").encode()
        size = file.size if file else len(data)
        if size > texts.MAX_BYTES:
            raise forms.ValidationError(
                f"That text is over the limit of {texts.MAX_BYTES >> 20} MB. Send a part of it."
            )
        return {"chunks": file.chunks() if file else [data]}
