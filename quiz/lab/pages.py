"""What the six pages share: their order, and the way from an address to a result."""

import contextlib
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from generator.errors import GeneratorError
from quiz.common.address import absolute_url
from quiz.common.errors import error_page
from quiz.common.identity import PlayerRequest
from quiz.lab import texts
from quiz.lab.experiments.poems import warm_up
from quiz.lab.experiments.sources import Source
from quiz.lab.forms import MAX_SEED, LabForm
from quiz.lab.workshop import BUILT_IN, OWN_TEXTS, Lane, NotReady

Form = TypeVar("Form", bound=LabForm)
View = Callable[[PlayerRequest], HttpResponse]


class Page(NamedTuple):
    number: int
    route: str
    title: str
    lede: str


PAGES = [
    Page(1, "lab:states", "A chain with two states", "A machine that knows only where it is now."),
    Page(2, "lab:words", "A poet’s words", "Count a poet’s words, and put them all in a hat."),
    Page(3, "lab:next", "What comes next", "Give the machine a memory, one word long."),
    Page(4, "lab:machine", "Be the machine", "Write a line by the machine’s own rules."),
    Page(5, "lab:poem", "Make a poem", "Set the dials, and let the chain run."),
    Page(6, "lab:text", "Your own text", "Teach the machine to sound like anyone, even you."),
]


def lane_for(source: Source) -> Lane:
    return OWN_TEXTS if source.own else BUILT_IN


def warm_up_soon() -> None:
    """Have the poets and their sounds load while the visitor reads."""
    with contextlib.suppress(NotReady):
        BUILT_IN.start(warm_up)


def place_of(number: int) -> dict[str, Any]:
    """The context for a page's heading and for the ways to its neighbours."""
    following = PAGES[number] if number < len(PAGES) else None
    return {"pages": PAGES, "page": PAGES[number - 1], "following": following}


def patiently(view: View) -> View:
    """Answer "working on it" rather than hold a thread, and have the browser come back."""

    @wraps(view)
    def wrapper(request: PlayerRequest) -> HttpResponse:
        try:
            return view(request)
        except NotReady:
            response = render(request, "lab/working.html", status=202)
            response["Refresh"] = f"1; url={request.get_full_path()}"
            return response
        except GeneratorError as error:
            return error_page(503, "The lab has stopped", str(error), reloadable=True)

    return gzip_page(cache_control(private=True, no_cache=True)(wrapper))


def experiment(
    number: int, form_class: type[Form]
) -> Callable[[Callable[[Form], dict[str, Any]]], View]:
    """Make a page of a function from valid settings to its result, named as its template is.

    The function may change the form's cleaned data, to change the link that repeats the result.
    """

    def make_view(find_result: Callable[[Form], dict[str, Any]]) -> View:
        def view(request: PlayerRequest) -> HttpResponse:
            form = form_class(request.GET, texts.own_text(request.player))
            context = place_of(number) | {"form": form, "new_seed": secrets.randbelow(MAX_SEED)}
            if form.is_valid():
                try:
                    context["result"] = find_result(form)
                except GeneratorError as error:
                    context["problem"] = str(error)
                query = form.query()
                path = f"{request.path}?{query.urlencode()}".rstrip("?")
                context |= {"query": query, "path": path, "link": absolute_url(request, path)}
            warm_up_soon()
            template = f"lab/{find_result.__name__}.html"
            return render(request, template, context, status=400 if form.errors else 200)

        return require_safe(patiently(view))

    return make_view
