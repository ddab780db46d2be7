from datetime import datetime, time, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.forms.utils import from_current_timezone
from django.utils import timezone

from quiz.classroom.choices import Approval
from quiz.classroom.forms.fields import LineField

LONGEST_HOMEWORK = timedelta(days=366)
TIMERS = [(0, "No timer"), (30, "30 seconds"), (60, "1 minute"), (120, "2 minutes")]
TIMERS += [(180, "3 minutes"), (300, "5 minutes")]


@cache
def time_zones() -> dict[str, str]:
    names = sorted(name for name in available_timezones() if "/" in name)
    return {name: name.replace("_", " ") for name in ["UTC", *names]}


class HomeworkForm(forms.Form):
    name = LineField(max_length=80, required=False, label="Class (optional)")
    date = forms.DateField(label="Due on", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(label="At", widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = forms.ChoiceField(choices=time_zones, label="Your time zone")
    answers_at_once = forms.BooleanField(required=False)

    @staticmethod
    def next_week() -> dict[str, Any]:
        return {"date": timezone.now().date() + timedelta(days=7), "time": time(23, 59)}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        naive = datetime.combine(data.pop("date"), data.pop("time"))
        # A deadline that was left alone stands, even if it has passed.
        if due := self.initial.get("closes_at"):
            shown = due.astimezone(ZoneInfo(data["time_zone"]))
            if naive == shown.replace(tzinfo=None, second=0, microsecond=0):
                return data | {"closes_at": due}
        now = timezone.now()
        if abs(naive - now.replace(tzinfo=None)) > LONGEST_HOMEWORK:
            raise forms.ValidationError("Choose a deadline within the next year.")
        with timezone.override(ZoneInfo(data["time_zone"])):
            try:
                data["closes_at"] = from_current_timezone(naive)
            except forms.ValidationError:
                raise forms.ValidationError(
                    "The clocks change at that time, so it is unclear. Choose another."
                ) from None
        if data["closes_at"] <= now:
            raise forms.ValidationError("That time has already passed in your time zone.")
        return data


class LiveRoomForm(forms.Form):
    name = LineField(max_length=80, required=False, label="Class")
    timer_seconds = forms.TypedChoiceField(choices=TIMERS, coerce=int, label="Time for each vote")


class ApprovalForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in ("reason", "rule", "entry")])
    # Only what was on the teacher's screen, so nothing that arrived since is approved unread.
    pks = forms.RegexField(r"^[0-9]{1,18}( [0-9]{1,18})*$", max_length=50_000)
    approval = forms.ChoiceField(choices=Approval.choices)

    def clean_pks(self) -> list[int]:
        return [int(pk) for pk in self.cleaned_data["pks"].split()]
