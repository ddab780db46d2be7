"""The event stream of a real server."""

import asyncio
import random
import re

import pytest

from quiz.classroom.rehearsal.client import Browser
from quiz.classroom.rehearsal.figures import Figures
from quiz.classroom.rehearsal.lesson import make_teacher
from quiz.classroom.rehearsal.people import Student, Teacher

ANSWER = re.compile("(A machine|A person) wrote this")


class Class:
    """A teacher and two students, each with an open stream."""

    def __init__(self, site):
        self.site, self.account = site, make_teacher(site)
        self.teacher = Teacher(site.port)
        self.ann, self.ben = (Student(site.port, random.Random(n), Figures()) for n in (1, 2))

    async def __aenter__(self):
        await self.teacher.sign_in(*self.account)
        await self.teacher.open_room(rounds=2)
        self.desk = f"/teach/rooms/{self.teacher.key}/"
        for student in (self.ann, self.ben):
            await student.join(self.teacher.code)
        await self.listen()
        return self

    async def __aexit__(self, *exception):
        for person in (self.teacher, self.ann, self.ben):
            person.browser.close()

    async def listen(self):
        path = f"/events/{self.teacher.key}/"
        self.streams = [student.browser.events(path) for student in (self.ann, self.ben)]
        return await self.hear()

    async def hear(self):
        return [await news(stream) for stream in self.streams]

    async def move(self, name):
        await self.teacher.move(name)
        return await self.hear()

    async def vote(self, student, **form):
        form = {"round": 1, "attempt": 1, "guess": "human"} | form
        reply = await student.browser.post(f"/room/{student.key}/vote/", form, script=True)
        assert reply.status == 200

    async def page(self, path):
        return (await self.teacher.browser.get(self.desk + path)).text


async def news(stream):
    async with asyncio.timeout(15):
        while not (event := await anext(stream)):
            pass
    return event


def test_the_stream_holds_no_answer_before_the_reveal_and_nobodys_vote(site):
    async def lesson():
        async with Class(site) as room:
            early = await room.move("open")
            await room.vote(room.ann, reason="Kettles never sing", line=1, cue="sense")
            for move in ("split", "revote", "split"):
                early += await room.move(move)
            revealed = await room.move("reveal")
            return early, revealed, room.ann.nickname

    early, revealed, nickname = asyncio.run(lesson())
    assert ANSWER.search(revealed[0]["html"])
    author = re.search(r'class="credit">\s*<b>(.+?)</b>', revealed[0]["html"])[1]
    for event in early:
        assert not ANSWER.search(event["html"])
        assert author not in event["html"]
    for anns, bens in zip((early + revealed)[::2], (early + revealed)[1::2], strict=True):
        assert anns == bens
        for private in ("Kettles", "You said", " marked", nickname):
            assert private not in bens["html"]


def test_a_stream_opens_only_to_its_own_class_and_teacher(site):
    account = make_teacher(site)
    site.python(f"""
        from django.contrib.auth.models import User
        User.objects.filter(username={account.username!r}).update(is_staff=True, is_superuser=True)
    """)

    async def opens(browser, path):
        try:
            return "stamp" in await news(browser.events(path))
        except ConnectionError:
            return False

    async def lesson():
        async with Class(site) as room, Class(site) as next_door:
            visitor = Browser(site.port)
            await visitor.get("/join/")
            staff = Teacher(site.port)
            await staff.sign_in(*account)
            browsers = {
                "staff": staff.browser,
                "student": room.ann.browser,
                "teacher": room.teacher.browser,
                "visitor": visitor,
                "another student": next_door.ann.browser,
                "another teacher": next_door.teacher.browser,
            }
            admitted = {
                (name, stream)
                for name, browser in browsers.items()
                for stream in ("", "teacher/")
                if await opens(browser, f"/events/{room.teacher.key}/{stream}")
            }
            visitor.close()
            staff.browser.close()
            return admitted

    assert asyncio.run(lesson()) == {("student", ""), ("teacher", "teacher/")}


def test_a_removed_student_hears_no_more_and_a_deleted_room_ends_its_streams(site):
    async def lesson():
        async with Class(site) as room:
            listed = await room.page("students/")
            ben = re.search(rf'id="student-(\d+)"><div>{room.ben.nickname}', listed)[1]
            await room.teacher.browser.post(f"{room.desk}students/{ben}/", {"do": "remove"})
            await room.hear()
            await room.move("open")
            anns, bens = await room.move("reveal")
            assert ANSWER.search(anns["html"])
            assert list(bens) == ["stamp"]
            await room.teacher.browser.post(f"{room.desk}delete/", {})
            with pytest.raises(StopAsyncIteration):
                await news(room.streams[0])

    asyncio.run(lesson())


def test_a_room_carries_on_after_the_server_is_killed(site):
    async def lesson():
        async with Class(site) as room:
            before = await room.move("open")
            await room.vote(room.ann)
            site.kill()
            await asyncio.to_thread(site.start)
            assert await room.listen() == before
            await room.vote(room.ben)
            assert "<b>2 of 2</b> answered" in await room.page("projector/")
            assert [event["scene"] for event in await room.move("split")] == ["split-1"] * 2

    asyncio.run(lesson())
