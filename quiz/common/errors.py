"""Error pages. None of them touches the database, which may be what failed."""

import errno
import sys
from typing import Any

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def error_page(status: int, heading: str, advice: str, **context: Any) -> HttpResponse:
    page = render_to_string("common/error.html", {"heading": heading, "advice": advice, **context})
    return HttpResponse(page, status=status, headers={"Cache-Control": "no-store"})


def too_large(limit: int) -> HttpResponse:
    return error_page(
        413,
        "That is too much to send",
        f"The limit is {limit // 2**20} MB, and nothing was saved. Go back and send less.",
    )


def too_long(what: str, limit: int) -> HttpResponse:
    advice = f"{what} can have at most {limit:,} characters. Go back and shorten it."
    return error_page(414, "That is too long", advice)


def too_many(limit: int, seconds: int) -> HttpResponse:
    response = error_page(
        429,
        "Too much has come from your network",
        f"Nothing was saved. The limit is {limit:,} forms in {seconds // 60} minutes. "
        "Wait a little, then go back and try again.",
    )
    response["Retry-After"] = str(seconds)
    return response


def is_storage_failure(error: BaseException | None) -> bool:
    """Whether the database is away or the disk is full, as opposed to a fault in our code."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return isinstance(error, OperationalError | InterfaceError)


def not_saved(request: HttpRequest) -> HttpResponse:
    """Say that the database failed, with a button that sends the same form again."""
    if request.method != "POST":
        response = error_page(
            503,
            "The quiz cannot reach its records",
            "Nothing that was saved is lost. Wait a moment, then try again.",
            reloadable=True,
        )
    else:
        fields = [(name, value) for name, values in request.POST.lists() for value in values]
        passwords = [name for name, _ in fields if "password" in name]
        # A file cannot be put back into a page, and a password should not be.
        resendable = not (request.FILES or passwords)
        advice = "The quiz could not store that just now. Wait a moment, then "
        advice += "try again." if resendable else "go back and send it again."
        # A new password is typed twice. Django saves it first, and the sign-in afterwards.
        if len(passwords) > 1:
            advice += " If that is refused, the new password was kept: sign in with it."
        response = error_page(
            503, "Not saved, try again", advice, retry_fields=fields if resendable else None
        )
    response["Retry-After"] = "2"
    return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    # Django takes any failure to save a session for its having been deleted meanwhile.
    if isinstance(exception, SessionInterrupted):
        return not_saved(request)
    if isinstance(exception, RequestDataTooBig):
        return too_large(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    if isinstance(exception, DisallowedHost):
        return error_page(
            400,
            "The quiz is not at this address",
            "Check the link. If you run this site, set QUIZ_PUBLIC_URL to its address.",
        )
    advice = "Nothing was saved. Go back and try again."
    if isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        advice = (
            f"A form can hold {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields and "
            f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at most. {advice}"
        )
    return error_page(400, "The quiz could not read that", advice)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return error_page(
        403, "This page is not yours to see", "If it should be, sign in with the right account."
    )


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(
        403,
        "That page was out of date",
        "Nothing was saved. Go back, reload the page and try again. "
        "If this keeps happening, allow cookies for this site.",
    )


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return error_page(
        404, "There is no such page", "The link may be mistyped, or it may have expired."
    )


def server_error(request: HttpRequest) -> HttpResponse:
    # `Guards` sees only what views raise, and middleware writes too.
    if is_storage_failure(sys.exception()):
        return not_saved(request)
    return error_page(
        500, "Something went wrong", "The fault is ours, and it has been logged. Please try again."
    )
