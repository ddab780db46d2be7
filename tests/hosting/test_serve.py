import re
from pathlib import Path

import pytest

from quiz.hosting.throwaway import Server, throwaway_server
from tests.hosting.visiting import Visitor, eventually
from tests.sites import needs_linux


def status(server, path, **headers):
    return Visitor(server).open(path, **headers).status


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_a_first_start_shows_its_progress_and_ends_with_an_address_that_plays():
    with throwaway_server() as server:
        assert "Loading the sonnets" in server.output
        assert server.output.endswith(f"Play at {server.url}/\n")
        assert status(server, "/") == status(server, "/health/") == 200
        refusal = Visitor(server).open("/", Host="elsewhere.example")
        assert (refusal.status, "QUIZ_PUBLIC_URL" in refusal.text) == (400, True)
        assert "ERROR" not in server.output
        [first_link] = re.findall(r"http\S+/first-account/\S+", server.output)

        server.stop()
        server.start()
        assert "..." not in server.output, "A later start has nothing to set up."
        [second_link] = re.findall(r"http\S+/first-account/\S+", server.output)
        assert (status(server, first_link), status(server, second_link)) == (404, 200)


def test_the_database_is_private_even_in_a_folder_that_is_not(template):
    assert (template / "quiz.sqlite3").stat().st_mode & 0o077 == 0


def test_a_first_start_that_was_cut_short_is_finished_by_the_next(tmp_path):
    # The staff groups are made after the last migration has been committed.
    groups = Server(tmp_path).python("""
        from django.contrib.auth.models import Group
        from quiz.hosting.bootstrap import migrate

        migrate(say=str)
        Group.objects.all().delete()
        migrate(say=str)
        print(Group.objects.count())
    """)
    assert int(groups) == 2


def test_a_busy_port_gets_a_clear_message(site, tmp_path):
    assert "first-account" not in site.output
    with pytest.raises(RuntimeError, match=f"Port {site.port} is already in use.*--port"):
        Server(tmp_path).manage("serve", "--port", site.port)
    assert not (tmp_path / "quiz.sqlite3").exists()


@needs_linux
@pytest.mark.parametrize("end", [Server.stop, Server.kill])
def test_no_process_is_left_behind(new_site, end):
    server = new_site(QUIZ_WORKERS="2")
    assert status(server, "/lab/words/") in (200, 202)  # This starts one of the lab's workers.
    children = server.children
    assert len(children) >= 3
    end(server)
    eventually(lambda: not any(map(alive, children)))
    assert "Traceback" not in server.output
    assert server.process.returncode == (0 if end is Server.stop else -9)


def test_the_pool_is_refilled_in_the_background(new_site):
    server = new_site(QUIZ_POOL_SIZE="14")
    count = """
        from quiz.poems.pool import pooled
        print(pooled("press").count())
    """
    eventually(lambda: int(server.python(count)) == 14, seconds=120)
