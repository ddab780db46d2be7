"""The admin's import page: choose a file, read its preview, then import it."""

import hashlib
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from quiz.poems.choices import SHELF_CHOICES, Origin
from quiz.poems.transfer.importing import import_poems
from quiz.poems.transfer.planning import Plan, plan_import
from quiz.poems.transfer.reading import SUFFIXES
from quiz.poems.transfer.rows import MAX_POEMS, MEGABYTE, TransferError, check_size

SHOWN = 50
KEPT_SECONDS = 60 * 60
_AS_IN_FILE = [("", "As the file says")]
_EXPIRED = "That preview has expired or was already imported. Choose the file again."


class DefaultsForm(forms.Form):
    origin = forms.ChoiceField(choices=_AS_IN_FILE + Origin.choices, required=False)
    author = forms.CharField(label="Poet or machine", max_length=200, required=False)
    shelf = forms.ChoiceField(choices=_AS_IN_FILE + SHELF_CHOICES, required=False)
    source = forms.CharField(max_length=500, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def defaults(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in DefaultsForm.base_fields}


class UploadForm(DefaultsForm):
    file = forms.FileField(widget=forms.FileInput({"accept": ",".join(SUFFIXES)}))


class ConfirmForm(DefaultsForm):
    name = forms.CharField(max_length=255)
    digest = forms.RegexField(r"\A[0-9a-f]{64}\Z")


def import_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request, UploadForm())
    if "digest" in request.POST:
        return _confirm(request)
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            return _preview(request, form, form.cleaned_data["file"])
        except TransferError as error:
            form.add_error("file", str(error))
    return _show(request, form, status=400)


def _preview(request: HttpRequest, form: UploadForm, file: UploadedFile) -> HttpResponse:
    check_size(file.size or 0)
    data = file.read()
    plan = plan_import(data, file.name or "", form.defaults())
    confirm = None
    if plan.new and not plan.problems:
        kept = {"name": file.name, "digest": _keep(request, data)}
        confirm = ConfirmForm(initial=form.defaults() | kept, auto_id=False)
    status = 400 if plan.problems else 200
    return _show(request, form, status=status, name=file.name, confirm=confirm, **_listed(plan))


def _confirm(request: HttpRequest) -> HttpResponse:
    form = ConfirmForm(request.POST)
    try:
        if not form.is_valid():
            raise TransferError(_EXPIRED)
        path = _kept_path(request, form.cleaned_data["digest"])
        data = path.read_bytes()
        # Previewing the file again rewrites it, and a full disk would leave only a part.
        if hashlib.sha256(data).hexdigest() != form.cleaned_data["digest"]:
            raise TransferError(_EXPIRED)
        # Planned afresh, since the site may have gained poems while the preview was read.
        plan = plan_import(data, form.cleaned_data["name"], form.defaults())
        count = import_poems(plan=plan)
    except FileNotFoundError:
        messages.error(request, _EXPIRED)
    except TransferError as error:
        messages.error(request, str(error))
    else:
        path.unlink(missing_ok=True)
        messages.success(request, f"Imported {count:,} poem{pluralize(count)}.")
    return redirect(request.path)


def _kept_path(request: HttpRequest, digest: str) -> Path:
    return settings.DATA_DIR / "imports" / f"{request.user.pk}-{digest}"


def _keep(request: HttpRequest, data: bytes) -> str:
    """Keep a previewed file until it is imported, and clear away those that never were."""
    digest = hashlib.sha256(data).hexdigest()
    path = _kept_path(request, digest)
    path.parent.mkdir(exist_ok=True)
    for old in path.parent.iterdir():
        with suppress(FileNotFoundError):  # Another request got there first.
            if old.stat().st_mtime < time.time() - KEPT_SECONDS:
                old.unlink()
    path.write_bytes(data)
    return digest


def _listed(plan: Plan) -> dict[str, Any]:
    return {
        "plan": plan,
        "new": list(islice(plan.new.values(), SHOWN)),
        "present": plan.present[:SHOWN],
        "cautions": plan.cautions[:SHOWN],
    }


def _show(request: HttpRequest, form: UploadForm, status: int = 200, **more: Any) -> HttpResponse:
    context = {
        "form": form,
        "shown": SHOWN,
        "max_poems": MAX_POEMS,
        "max_megabytes": settings.MAX_UPLOAD_BYTES // MEGABYTE,
    }
    return render(request, "dashboard/import.html", context | more, status=status)
