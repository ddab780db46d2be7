"""Whole rounds a second, beside the same views on stock Django, gunicorn and database sessions.

A round is three requests: the poem, the guess and the reveal. Simulated visitors play ten-round
games without pause, on this machine too. Both servers start from copies of one SQLite database,
with the same durability. They take turns, and each one's figure is the median of its turns.
Only ours refills the pool, which it does at low priority throughout.
"""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks._report import report
from benchmarks._visitors import POOL, rounds_a_second
from quiz.hosting.throwaway import Server, throwaway_server

# gunicorn's manual suggests two workers a core, and one more.
STOCK_WORKERS = 2 * (os.cpu_count() or 1) + 1


@contextmanager
def stock_server(template: Path, folder: Path, **env: str) -> Iterator[int]:
    shutil.copytree(template, folder)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [
            sys.executable,
            "-m",
            "gunicorn",
            "--preload",
            "--no-control-socket",
            "--log-level=error",
        ]
        command += [f"--workers={STOCK_WORKERS}", f"--bind=fd://{listener.fileno()}"]
        with subprocess.Popen(
            [*command, "django.core.wsgi:get_wsgi_application()"],
            env=Server(folder, {"DJANGO_SETTINGS_MODULE": "benchmarks._stock", **env}).env,
            pass_fds=[listener.fileno()],
        ) as gunicorn:
            try:
                yield listener.getsockname()[1]
            finally:
                gunicorn.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="length of each turn")
    options = parser.parse_args()
    with ExitStack() as stack:
        work = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="quiz-")))
        template = work / "template"
        Server(template, POOL).manage("bootstrap")
        ours = stack.enter_context(throwaway_server(template=template, env=POOL, workers=None))
        stock = stack.enter_context(stock_server(template, work / "stock"))
        kept = stack.enter_context(stock_server(template, work / "kept", STOCK_CONN_MAX_AGE="600"))
        rates = rounds_a_second([ours.port, stock, kept], seconds=options.seconds)
    ours_rate, stock_rate, kept_rate = rates
    print(f"Ours: {ours_rate:.0f} rounds a second")
    print(f"Stock, with {STOCK_WORKERS} gunicorn workers: {stock_rate:.0f}")
    print(f"Stock, tuned to keep its connections: {kept_rate:.0f} ({ours_rate / kept_rate:.2f}x)")
    ratio = ours_rate / stock_rate
    report("Rounds a second, against stock", f"{ratio:.2f}x", "2x; aim for 3x", met=ratio >= 2)
