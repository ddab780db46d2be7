import asyncio
import itertools
import threading
from functools import partial

from quiz.hosting.gateway import Gateway


async def call(gateway, path="/", *, method="POST", headers=(), parts=(b"",), leave_after=None):
    """Make one request, and return the messages sent back."""
    scope = {
        "method": method,
        "path": path,
        "query_string": b"",
        "http_version": "1.1",
        "scheme": "http",
        "server": ("127.0.0.1", 80),
        "client": ("127.0.0.1", 1),
        "headers": headers,
    }
    inbox, sent = asyncio.Queue(), []
    for part in parts:
        last = part is parts[-1]
        inbox.put_nowait({"type": "http.request", "body": part, "more_body": not last})

    async def send(message):
        sent.append(message)
        if len(sent) == leave_after:
            inbox.put_nowait({"type": "http.disconnect"})

    await gateway(scope, inbox.get, send)
    return sent


def echo(environ, start):
    start("200 OK", [("Length-Seen", environ.get("CONTENT_LENGTH", ""))])
    return [environ["wsgi.input"].read()]


def test_a_body_sent_in_chunks_arrives_whole():
    chunked = [(b"transfer-encoding", b"chunked")]
    request = call(Gateway(echo, threads=1, max_body=10), headers=chunked, parts=(b"ab", b"cd"))
    start, body = asyncio.run(request)
    assert (start["headers"], body["body"]) == ([(b"length-seen", b"4")], b"abcd")


def test_a_body_past_the_limit_is_not_waited_for():
    huge = [(b"content-length", b"11")]
    start, body = asyncio.run(call(Gateway(echo, threads=1, max_body=10), headers=huge, parts=()))
    assert (start["headers"], body["body"]) == ([(b"length-seen", b"11")], b"")


def test_stalled_uploads_hold_no_thread():
    async def scene():
        gateway = Gateway(echo, threads=1, max_body=10)
        stalled = call(gateway, headers=[(b"content-length", b"5")], parts=())
        waiting = asyncio.create_task(stalled)
        await asyncio.sleep(0)
        return await asyncio.wait_for(call(gateway), 10), waiting.done()

    (start, _), stalled_finished = asyncio.run(scene())
    assert (start["status"], stalled_finished) == (200, False)


def test_a_quick_page_passes_slow_ones():
    quick_done = threading.Event()

    def application(environ, start):
        if environ["PATH_INFO"] == "/quick":
            quick_done.set()
        start("200 OK" if quick_done.wait(10) else "504 Stuck", [])
        return []

    async def scene():
        gateway = Gateway(application, threads=4, max_body=10)
        return await asyncio.gather(*(call(gateway, p) for p in ("/a", "/b", "/c", "/quick")))

    assert [start["status"] for start, _ in asyncio.run(scene())] == [200] * 4


def test_an_abandoned_download_stops_and_is_closed_on_its_own_thread():
    threads, closed = set(), threading.Event()

    def endless(environ, start):
        start("200 OK", [])
        try:
            for _ in itertools.count():
                threads.add(threading.get_ident())
                yield b"x" * 10_000
        finally:
            threads.add(threading.get_ident())
            closed.set()

    sent = asyncio.run(call(Gateway(endless, threads=3, max_body=10), leave_after=5))
    assert closed.wait(10)
    assert len(threads) == 1
    assert sent[-1]["more_body"]


def test_requests_that_mostly_wait_hold_no_turn(monkeypatch):
    monkeypatch.setattr("quiz.hosting.gateway.SLOW_SECONDS", 60)
    everyone = threading.Barrier(4, timeout=10)

    def application(environ, start):
        everyone.wait()
        return echo(environ, start)

    async def scene():
        gateway = partial(Gateway(application, threads=4, max_body=10), mostly_waits=True)
        return await asyncio.gather(*(call(gateway) for _ in range(4)))

    assert [start["status"] for start, _ in asyncio.run(scene())] == [200] * 4


def test_a_tap_passes_a_whole_class_of_redraws(monkeypatch):
    monkeypatch.setattr("quiz.hosting.gateway.SLOW_SECONDS", 60)
    tapped = threading.Event()

    def application(environ, start):
        if environ["REQUEST_METHOD"] == "POST":
            tapped.set()
        start("200 OK" if tapped.wait(3) else "504 Stuck", [])
        return []

    async def scene():
        gateway = Gateway(application, threads=4, max_body=10)
        redraws = [call(gateway, method="GET", headers=[(b"x-screen", b"1")]) for _ in range(6)]
        return await asyncio.gather(*redraws, call(gateway))

    assert [start["status"] for start, _ in asyncio.run(scene())] == [200] * 7
