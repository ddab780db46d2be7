"""Twenty live rooms of 50, while visitors play, the pool refills and staff export.

Everyone is simulated, on this machine too. The rooms start within five seconds of each other, and
each vote's answers arrive within ten, far quicker than any real class reads. Fifty visitors answer
every three seconds or so, and use up fresh poems. Staff download 100,000 guesses over and over.
"""

import argparse
import asyncio
import gc
import random
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks._report import report
from benchmarks._simulate import simulate
from benchmarks._visitors import Crowd
from postgres import throwaway_postgres
from quiz.classroom.rehearsal.figures import Figures, percentile
from quiz.classroom.rehearsal.lesson import Account, make_teacher, play_room
from quiz.classroom.rehearsal.people import Teacher, expect
from quiz.hosting.server import raise_open_file_limit
from quiz.hosting.throwaway import Server, throwaway_server

VISITORS, VISITOR_SECONDS = 50, 3
STORED, EXPORT = 100_000, "/admin/data/guesses.csv"
# Rooms keep their poems from visitors, so this needs more of them than other benchmarks.
POOL = {"QUIZ_POOL_SIZE": "60"}


async def keep_exporting(server: Server, account: Account, sizes: list[int]) -> None:
    staff = Teacher(server.port)
    staff.browser.reply_seconds = 600  # the server slows a download tenfold while people play
    with closing(staff.browser):
        await staff.sign_in(*account)
        while True:
            sizes.append(len(expect(await staff.browser.get(EXPORT), 200).body))
            expect(await staff.browser.get("/admin/"), 200)


async def school_day(server, account, figures, crowd, exports, options) -> None:
    async def lesson(seed: int) -> None:
        await asyncio.sleep(random.Random(seed).uniform(0, 5))
        size = {"students": options.students, "rounds": 2, "within": options.seconds}
        await play_room(server, account, figures, **size, seed=seed)

    async with crowd.playing(VISITORS), asyncio.TaskGroup() as office:
        exporting = office.create_task(keep_exporting(server, account, exports))
        await asyncio.gather(*map(lesson, range(options.rooms)))
        exporting.cancel()


def poems_made(server: Server) -> int:
    return int(server.python("from quiz.poems.models import Poem; print(Poem.objects.count())"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=20)
    parser.add_argument("--students", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=10, help="for a vote's answers to arrive")
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL")
    options = parser.parse_args()
    raise_open_file_limit()
    with ExitStack() as stack:
        folder, env = Path(stack.enter_context(tempfile.TemporaryDirectory())), dict(POOL)
        if options.postgres:
            env |= {"DATABASE_URL": stack.enter_context(throwaway_postgres()).url}
        simulate(Server(folder, env), guesses=STORED)
        server = stack.enter_context(throwaway_server(data_dir=folder, env=env, workers=None))
        account, before = make_teacher(server), poems_made(server)
        server.python("""
            from django.contrib.auth.models import User
            User.objects.update(is_staff=True, is_superuser=True)
        """)
        figures, crowd, exports = Figures(), Crowd(server.port, pause=VISITOR_SECONDS), []
        # The simulation's own pauses to collect garbage would be charged to the server.
        gc.disable()
        asyncio.run(school_day(server, account, figures, crowd, exports, options))
        made, logged = poems_made(server) - before, server.output.count(" ERROR ")
    summary = figures.summary()
    print(
        f"{options.rooms} rooms of {options.students}: {summary['acknowledged']:,} answers, median "
        f"{summary['p50_ms']} ms. Meanwhile {crowd.rounds:,} solo rounds, {made} new poems and "
        f"{sum(exports) / 1e6:.0f} MB exported."
    )
    faults = summary["errors"] + summary["lost"] + summary["doubled"] + logged
    report("Errors, and answers lost or doubled", str(faults), "0", met=not faults)
    waits = {
        "A student's answer": figures.answer_ms,
        "A phone's redraw after a move": figures.redraw_ms,
        "A visitor": crowd.request_ms,
    }
    for who, times in waits.items():
        p99 = percentile(times, 99)
        report(f"{who}, p99", f"{p99} ms", "at most 150 ms", met=p99 <= 150)
