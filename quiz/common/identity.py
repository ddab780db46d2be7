"""Who is playing: a random id in a signed cookie, and nothing on the server."""

import hmac
import secrets
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

COOKIE = "player"
COOKIE_SECONDS = 365 * 24 * 60 * 60


class PlayerRequest(HttpRequest):
    """The type of a request that has been through `middleware`."""

    player: str


def new_player() -> str:
    """Return an id of 22 URL-safe characters."""
    return secrets.token_urlsafe(16)


def cookie_for(player: str) -> str:
    signature = hmac.digest(settings.SECRET_KEY.encode(), f"player:{player}".encode(), "sha256")
    return f"{player}.{signature[:16].hex()}"


def player_from_cookie(cookie: str) -> str | None:
    """Return the id in a cookie that this site signed, or None."""
    player = cookie.partition(".")[0]
    return player if cookie.isascii() and hmac.compare_digest(cookie, cookie_for(player)) else None


def forget(request: PlayerRequest) -> None:
    """Give this browser a clean identity, from this request on."""
    request.player = new_player()


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    def identify(request: Any) -> HttpResponse:
        known = player_from_cookie(request.COOKIES.get(COOKIE, ""))
        request.player = known or new_player()
        response = get_response(request)
        # A form sent from another site comes without the cookie and is refused. It must not
        # cost the player the identity that they have.
        if request.player != known and (known or response.status_code not in (403, 404)):
            response.set_cookie(
                COOKIE,
                cookie_for(request.player),
                max_age=COOKIE_SECONDS,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return identify
