"""The whole site as one ASGI application: event streams here, and pages on Django's threads."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.utils.module_loading import import_string

from quiz.hosting.gateway import Gateway, Message, Receive, Send
from quiz.warming import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quiz.settings")
_django = get_wsgi_application()
warm_up()
_playing = Gateway(_django, threads=8, max_body=settings.MAX_REQUEST_BYTES)
# Reports and experiments can be slow, and must never take the threads that games need.
_studying = Gateway(_django, threads=4, max_body=settings.MAX_REQUEST_BYTES)
# Checking a password takes as long as a hundred guesses, so passwords wait their turn apart.
_signing_in = Gateway(_django, threads=1, max_body=settings.MAX_REQUEST_BYTES)
_SIGN_IN = ("/teach/sign-in/", "/admin/login/")


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["path"].startswith("/events/"):
        await import_string("quiz.classroom.stream.application")(scope, receive, send)
    elif scope["path"] in _SIGN_IN and scope["method"] == "POST":
        await _signing_in(scope, receive, send)
    elif scope["path"].startswith(("/admin/", "/lab/")):
        await _studying(scope, receive, send)
    else:
        # Guesses wait for the disk together, and pages are drawn meanwhile.
        guess = scope["method"] == "POST" and scope["path"].startswith(("/round/", "/room/"))
        await _playing(scope, receive, send, mostly_waits=guess)
