from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from quiz.dashboard import batches
from quiz.dashboard.downloads import download, wants_download
from quiz.dashboard.forms import BatchForm
from quiz.dashboard.listings import poems_table
from quiz.dashboard.models import Batch

PAGE = 24


def review(request: HttpRequest) -> HttpResponseBase:
    poems = batches.awaiting_review().defer("record").order_by("pk")
    if wants_download(request):
        return download(request, "review", [poems_table(poems)], source=poems.values("pk"))
    context = {
        "form": BatchForm(label_suffix=""),
        "batches": Batch.objects.order_by("pk"),
        "page": Paginator(poems, PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "dashboard/review.html", context)


@require_POST
def order(request: HttpRequest) -> HttpResponseBase:
    form = BatchForm(request.POST)
    if form.is_valid():
        batches.order_batch(**form.cleaned_data)
        messages.success(request, "Ordered. The poems appear below as they are made.")
    for name, errors in form.errors.items():
        messages.error(request, f"{form[name].label}: {errors[0]}")
    return redirect("dashboard:review")
