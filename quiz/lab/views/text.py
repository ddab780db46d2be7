"""Page 6."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from generator.errors import GeneratorError
from quiz.common import throttle
from quiz.common.identity import PlayerRequest
from quiz.lab import texts
from quiz.lab.experiments.sources import summarise
from quiz.lab.forms import TextForm
from quiz.lab.pages import patiently, place_of
from quiz.lab.workshop import OWN_TEXTS

# A whole school shares one address.
UPLOADS = throttle.Throttle("lab-uploads", limit=600, seconds=3600)


@require_http_methods(["GET", "HEAD", "POST"])
@patiently
def text(request: PlayerRequest) -> HttpResponse:
    sent = request.method == "POST"
    form = TextForm(
        request.POST if sent else None, request.FILES if sent else None, label_suffix=""
    )
    context: dict[str, Any] = place_of(6) | {"upload": form, "texts": texts}
    try:
        if form.is_valid():
            _receive(request, form)
        # An upload that outlasted its own request is picked up by the next one.
        texts.read_upload(player=request.player)
        if form.is_valid():
            return redirect("lab:text")
    except GeneratorError as error:
        context["problem"] = str(error)
    if own := texts.own_text(request.player):
        try:
            context |= {"summary": OWN_TEXTS.run(summarise, own), "hours": texts.hours_left(own)}
        except GeneratorError as error:
            context.setdefault("problem", str(error))
    return render(request, "lab/text.html", context, status=400 if sent else 200)


@require_POST
def forget(request: PlayerRequest) -> HttpResponse:
    texts.forget_text(player=request.player)
    messages.success(request, "Your text is deleted.")
    return redirect("lab:text")


def _receive(request: PlayerRequest, form: TextForm) -> None:
    address = throttle.address(request)
    if UPLOADS.blocked(address):
        raise GeneratorError("Too many texts have come from your network. Try again in an hour.")
    UPLOADS.hit(address)
    texts.receive_text(player=request.player, chunks=form.cleaned_data["chunks"])
