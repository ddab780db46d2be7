"""Runs Django, as a WSGI application, behind the ASGI server.

A thread gets a request only once its whole body has arrived, and hands back a whole page, so a
slow phone never holds a thread and a page costs one hop between threads.
"""

import asyncio
import contextlib
import io
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import IO, Any
from wsgiref.types import WSGIApplication

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# More threads than this only fight over the interpreter...
AT_ONCE = 3
# ...but a request that runs for this long stops counting, so that quick ones can pass it.
SLOW_SECONDS = 0.025
SILENCE_SECONDS = 60
BODY_IN_MEMORY = 1024 * 1024
FIRST_CHUNK = 256 * 1024
NEXT_CHUNK = 16 * 1024


@dataclass
class Reply:
    """A WSGI response, read in chunks. Each method runs on the request's own thread."""

    status: int = 500
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    finished: bool = False
    _response: Any = None
    _parts: Iterator[bytes] = field(default_factory=lambda: iter(()))

    def begin(self, application: WSGIApplication, environ: dict[str, Any]) -> bytes:
        self._response = application(environ, self._start)  # type: ignore[arg-type]
        self._parts = iter(self._response)
        sized = any(name == b"content-length" for name, _ in self.headers)
        return self.read(FIRST_CHUNK if sized else NEXT_CHUNK)

    def read(self, size: int = NEXT_CHUNK) -> bytes:
        chunk = bytearray()
        for part in self._parts:
            chunk += part
            if len(chunk) >= size:
                return bytes(chunk)
        self.close()
        return bytes(chunk)

    def close(self) -> None:
        self.finished = True
        if hasattr(self._response, "close"):
            self._response.close()

    def _start(self, status: str, headers: list[tuple[str, str]], exc_info: object = None) -> None:
        self.status = int(status[:3])
        self.headers = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in headers
        ]


class Gateway:
    """An ASGI application with its own threads, each of which keeps a database connection."""

    # Shared by every gateway in the process, since they share one interpreter.
    _requests_begun = 0

    def __init__(self, application: WSGIApplication, *, threads: int, max_body: int) -> None:
        self._application = application
        self._max_body = max_body
        self._turns = asyncio.Semaphore(AT_ONCE)
        # A move has a whole class's pages redraw themselves. They leave a turn for people's taps.
        self._redraws = asyncio.Semaphore(AT_ONCE - 1)
        # Last in, first out: the same few threads do nearly all the work, with warm caches.
        self._idle: asyncio.LifoQueue[ThreadPoolExecutor] = asyncio.LifoQueue()
        for _ in range(threads):
            self._idle.put_nowait(ThreadPoolExecutor(1, "django"))

    async def __call__(
        self, scope: Message, receive: Receive, send: Send, *, mostly_waits: bool = False
    ) -> None:
        """A request that `mostly_waits` gives up its turn as soon as it has begun."""
        environ = _environ(scope)
        try:
            body = await self._read_body(environ, receive)
        except (ConnectionError, TimeoutError):
            return await _refuse(send, 408, b"The request did not arrive whole. Try again.")
        except OSError:
            return await _refuse(send, 503, b"Not saved, try again. The server's disk is full.")
        with body:
            await self._answer(environ | {"wsgi.input": body}, receive, send, mostly_waits)

    async def _read_body(self, environ: dict[str, Any], receive: Receive) -> IO[bytes]:
        """Gather the body. One past the limit is left unread, for Django to refuse by its size."""
        declared = int(environ.get("CONTENT_LENGTH", 0))
        if declared > self._max_body or not (declared or "HTTP_TRANSFER_ENCODING" in environ):
            return io.BytesIO()
        body = tempfile.SpooledTemporaryFile(BODY_IN_MEMORY)  # noqa: SIM115 (the caller closes it)
        more = True
        while more and body.tell() <= self._max_body:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionResetError
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
        environ["CONTENT_LENGTH"] = str(body.tell())
        body.seek(0)
        return body

    async def _answer(
        self, environ: dict[str, Any], receive: Receive, send: Send, mostly_waits: bool
    ) -> None:
        loop, reply = asyncio.get_running_loop(), Reply()
        redraw = environ["REQUEST_METHOD"] == "GET" and "HTTP_X_SCREEN" in environ
        async with self._redraws if redraw else contextlib.nullcontext(), self._turns:
            thread = await self._idle.get()
            Gateway._requests_begun += 1
            begun = loop.run_in_executor(thread, reply.begin, self._application, environ)
            if not mostly_waits:
                await asyncio.wait([begun], timeout=SLOW_SECONDS)
        try:
            chunk = await begun
            await send(
                {"type": "http.response.start", "status": reply.status, "headers": reply.headers}
            )
            if not reply.finished:
                chunk = await _stream(reply, chunk, thread, receive, send)
        finally:
            if not reply.finished:
                thread.submit(reply.close)
            self._idle.put_nowait(thread)
        if reply.finished:
            await send({"type": "http.response.body", "body": chunk})


async def _stream(
    reply: Reply, chunk: bytes, thread: ThreadPoolExecutor, receive: Receive, send: Send
) -> bytes:
    """Send all of a long response but its last chunk, unless its reader leaves first."""
    left = asyncio.create_task(disconnection(receive))
    seen = Gateway._requests_begun
    try:
        while not (reply.finished or left.done()):
            async with asyncio.timeout(SILENCE_SECONDS):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            started = time.perf_counter()
            chunk = await asyncio.get_running_loop().run_in_executor(thread, reply.read)
            if seen != Gateway._requests_begun:
                # People are playing, so an export takes about a tenth of the time.
                seen = Gateway._requests_begun
                await asyncio.sleep(min(9 * (time.perf_counter() - started), 0.5))
    finally:
        left.cancel()
    return chunk


async def disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refuse(send: Send, status: int, text: bytes) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text})


def _environ(scope: Message) -> dict[str, Any]:
    host, port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for raw_name, raw_value in scope["headers"]:
        # X_Forwarded_Host would pass for X-Forwarded-Host once dashes become underscores.
        if b"_" in raw_name:
            continue
        name = raw_name.decode("latin-1").upper().replace("-", "_")
        if name not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            name = f"HTTP_{name}"
        value = raw_value.decode("latin-1")
        if name in environ:
            value = environ[name] + ("; " if name == "HTTP_COOKIE" else ",") + value
        environ[name] = value
    return environ
