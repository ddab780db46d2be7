"""A simulated student and teacher. Each sends what the real page and its script send."""

import asyncio
import random
import re
import time
from typing import Any

from quiz.classroom.rehearsal.client import Browser, Reply
from quiz.classroom.rehearsal.figures import Figures
from quiz.play.choices import Cue
from quiz.poems.choices import Origin

DOUBLE_TAPS = 0.02


class Unexpected(Exception):
    """The server's reply was not the one that a working site gives."""


def expect(reply: Reply, *statuses: int) -> Reply:
    if reply.status not in statuses:
        raise Unexpected(f"Expected {statuses[0]} from the server, and got {reply.status}.")
    return reply


def find(pattern: str, text: str) -> str:
    if not (found := re.search(pattern, text)):
        raise Unexpected(f"The page lacks {pattern}.")
    return found[1]


class Student:
    def __init__(self, port: int, rng: random.Random, figures: Figures) -> None:
        self.browser, self.rng, self.figures = Browser(port), rng, figures
        self.key = self.nickname = ""
        self._heard: asyncio.Queue[tuple[float, dict[str, Any]]] = asyncio.Queue()

    async def join(self, code: str) -> None:
        expect(await self.browser.get("/join/"), 200)
        room = expect(await self.browser.post("/join/", {"code": code}), 302).headers["location"]
        self.key = find(r"/room/(\w+)/", room)
        self.nickname = find('id="nickname">(.*?)<', expect(await self.browser.get(room), 200).text)

    async def listen(self) -> None:
        async for news in self.browser.events(f"/events/{self.key}/"):
            if news:
                self._heard.put_nowait((time.perf_counter(), news))
        raise Unexpected("An event stream ended.")

    async def hear(self) -> tuple[float, dict[str, Any]]:
        """Wait for the next push, and return when it came and what it said."""
        return await self._heard.get()

    async def follow(self, within: float) -> float:
        """Wait for a push and do what it calls for. Return when it came."""
        heard_at, news = await self.hear()
        if 'name="guess"' in news["html"]:
            await self._vote(news["html"], heard_at + self.rng.uniform(0, within))
            return heard_at
        await asyncio.sleep(self.rng.uniform(0, news["spread"] / 1000))
        sent = time.perf_counter()
        screen = expect(await self.browser.get(f"/room/{self.key}/?seen=", script=True), 200).text
        self.figures.redraw_ms.append(1000 * (time.perf_counter() - sent))
        if f'data-stamp="{news["stamp"]}"' not in screen:
            self.figures.errors.append("A student's screen disagreed with the room.")
        if 'name="rule"' in screen:
            await asyncio.sleep(self.rng.uniform(0, within))
            rule = {"rule": "A simulated rule."}
            expect(await self.browser.post(f"/room/{self.key}/rule/", rule, script=True), 200)
        return heard_at

    async def _vote(self, screen: str, due: float) -> None:
        number = int(find(r'name="round" value="(\d+)"', screen))
        attempt = int(find(r'name="attempt" value="(\d+)"', screen))
        answer = self.rng.choice(Origin.values)
        form = {
            "round": number,
            "attempt": attempt,
            "guess": answer,
            "line": self.rng.randrange(screen.count('<label class="line">')),
            "cue": self.rng.choice(Cue.values),
            "reason": self.rng.choice(["", "", "A simulated reason."]),
        }
        await asyncio.sleep(due - time.perf_counter())
        for _ in range(1 + (self.rng.random() < DOUBLE_TAPS)):
            sent = time.perf_counter()
            reply = await self.browser.post(f"/room/{self.key}/vote/", form, script=True)
            self.figures.answer_ms.append(1000 * (time.perf_counter() - sent))
            if reply.status == 200:
                self.figures.acknowledged.add((self.key, self.nickname, number, attempt, answer))
            else:
                self.figures.errors.append(f"A vote was answered with {reply.status}.")


class Teacher:
    def __init__(self, port: int) -> None:
        self.browser = Browser(port)
        self.key = self.code = self._scene = ""

    async def sign_in(self, username: str, password: str) -> None:
        expect(await self.browser.get("/teach/sign-in/"), 200)
        form = {"username": username, "password": password}
        expect(await self.browser.post("/teach/sign-in/", form), 302)

    async def open_room(self, rounds: int) -> None:
        page = expect(await self.browser.get("/teach/sets/new/"), 200).text
        level = find(r'name="level" value="(\w+)" checked', page)
        form = {"level": level, "length": "quatrain", "rounds": rounds}
        made = expect(await self.browser.post("/teach/sets/new/", form), 302).headers["location"]
        projector = expect(await self.browser.post(f"{made}live/", {}), 302).headers["location"]
        self.key = find(r"/rooms/(\w+)/", projector)
        page = expect(await self.browser.get(projector), 200).text
        self.code = find('id="join-code">(.*?)<', page)
        self._scene = find('name="scene" value="(.*?)"', page)

    async def move(self, name: str) -> None:
        form = {"move": name, "scene": self._scene}
        reply = await self.browser.post(f"/teach/rooms/{self.key}/projector/", form, script=True)
        self._scene = find('name="scene" value="(.*?)"', expect(reply, 200).text)

    async def watch(self, screen: str) -> None:
        """Keep the projector or the desk up to date, in a tab of its own."""
        tab = Browser(self.browser.port)
        tab.cookies = self.browser.cookies
        try:
            async for news in tab.events(f"/events/{self.key}/teacher/"):
                if news:
                    expect(await tab.get(f"/teach/rooms/{self.key}/{screen}", script=True), 200)
        finally:
            tab.close()
