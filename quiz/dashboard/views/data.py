from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from quiz.dashboard import dataset
from quiz.dashboard.downloads import csv_download, download, wants_download
from quiz.dashboard.forms import GuessesForm
from quiz.dashboard.tables import Column, Table
from quiz.play.choices import Uncounted
from quiz.play.models import Guess, SiteTally
from quiz.play.models.tallies import ALL_TIME, ANY_ROUND


def data(request: HttpRequest, form: GuessesForm | None = None) -> HttpResponseBase:
    """How guesses are counted, how many were not, and the files to check it all with."""
    counting, codebook = _counting_table(), dataset.codebook_table()
    if wants_download(request) and not form:
        return download(request, "data", [counting, codebook])
    context = {"counting": counting, "codebook": codebook, "form": form or GuessesForm({})}
    return render(request, "dashboard/data.html", context, status=400 if form else 200)


def guesses(request: HttpRequest) -> HttpResponseBase:
    form = GuessesForm(request.GET.dict())
    if not form.is_valid():
        return data(request, form)
    chosen = form.filters.select(Guess.objects.all(), levels=form.filters.compared_levels)
    return csv_download("guesses", dataset.guesses_table(chosen))


def passages(request: HttpRequest) -> HttpResponseBase:
    return csv_download("passages", dataset.passages_table())


def _counting_table() -> Table:
    everything = SiteTally.objects.filter(round_number=ANY_ROUND, period=ALL_TIME)
    left_out = dict(
        Guess.objects.filter(counts=False).values_list("uncounted").annotate(guesses=Count("*"))
    )
    rows = [
        ("Counted", everything.aggregate(total=Sum("guesses", default=0))["total"]),
        *((reason.label, left_out.get(reason, 0)) for reason in Uncounted),
        ("Excluded by staff", left_out.get("", 0)),
    ]
    columns = [Column("outcome", "Outcome"), Column("guesses", "Guesses", "count")]
    return Table("counting", "Every guess so far", columns, rows)
