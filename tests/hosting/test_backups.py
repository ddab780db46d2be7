import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from django.core.management import CommandError, call_command

from quiz.hosting.throwaway import Server
from tests.hosting.visiting import Visitor, eventually, guesses_stored
from tests.sites import empty_postgres, needs_linux, needs_postgres


def every_row(server):
    """Each table's rows as the site reads them, but for the lease, which a running site renews."""
    return json.loads(
        server.python("""
            import json
            from quiz.hosting.copying import every_model

            print(json.dumps({
                model._meta.label: list(model._base_manager.order_by("pk").values_list())
                for model in every_model() if model.__name__ != "Lease"
            }, default=str))
        """)
    )


def reading(file):
    return Server(file.parent, {"DATABASE_URL": f"sqlite:///{file}"})


def hold_a_lesson(server):
    server.python("""
        from django.conf import settings
        from tests.classroom.cast import Teacher

        settings.ALLOWED_HOSTS.append("testserver")
        lesson = Teacher().go_live()
        student = lesson.join()
        lesson.move("open")
        student.vote("human", reason="Zoë’s \\t \\\\N 😀")
    """)


def test_a_backup_and_a_restore_keep_every_row_while_people_play(site, tmp_path):
    hold_a_lesson(site)
    file, played = tmp_path / "my backup #1.sqlite3", 0
    assert Visitor(site).guess().status == 200
    with ThreadPoolExecutor() as elsewhere:
        backing_up = elsewhere.submit(site.manage, "backup", file)
        while not backing_up.done() and played < 40:
            assert Visitor(site).guess().status == 200
            played += 1
        backing_up.result()
    assert file.stat().st_mode & 0o077 == 0
    file = file.rename(tmp_path / "backup.sqlite3")
    assert Visitor(site).guess().status == 200
    # The backup is of one moment: its counters agree with its guesses.
    saved = guesses_stored(reading(file))
    assert 2 <= saved <= 2 + played

    printed = site.manage("restore", file)
    assert Visitor(site).guess().status == 200
    assert guesses_stored(site) == saved + 1
    [kept] = (site.data_dir / "backups").glob("before-restore-*")
    assert str(kept) in printed
    assert guesses_stored(reading(kept)) == 3 + played

    site.stop()
    before = every_row(site)
    assert before["classroom.Answer"]
    site.manage("backup", tmp_path / "second.sqlite3")
    site.python("from quiz.classroom.models import Room; Room.objects.all().delete()")
    site.manage("restore", tmp_path / "second.sqlite3")
    assert every_row(site) == before


def test_a_restore_gives_no_id_out_again_since_an_open_page_may_hold_it(site, template):
    site.stop()
    add_a_passage = """
        from tests.factories import MachinePoemFactory, passage_of
        print(passage_of(MachinePoemFactory()).pk)
    """
    on_a_page = int(site.python(add_a_passage))
    site.manage("restore", template / "quiz.sqlite3")
    assert int(site.python(add_a_passage)) > on_a_page


@needs_postgres
def test_a_restore_and_a_request_that_each_wait_for_the_other_both_finish(site, template):
    site.stop()
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'auth_user'::regclass"
    with ThreadPoolExecutor() as elsewhere, psycopg.connect(site.env["DATABASE_URL"]) as request:
        request.execute("SELECT 1 FROM auth_user")
        restoring = elsewhere.submit(site.manage, "restore", template / "quiz.sqlite3")
        eventually(lambda: request.execute(waiting).fetchone())
        request.execute("SELECT 1 FROM classroom_room")
    assert "Restored" in restoring.result()


@needs_postgres
def test_a_sqlite_site_moves_to_postgres_whole_and_goes_on(template, tmp_path):
    old = Server(tmp_path)
    old.manage("restore", template / "quiz.sqlite3")
    hold_a_lesson(old)
    old.manage("backup", tmp_path / "site.sqlite3")
    with empty_postgres() as url:
        new = Server(tmp_path, {"DATABASE_URL": url})
        new.manage("restore", tmp_path / "site.sqlite3")
        assert every_row(new) == every_row(old)
        with new.running():
            assert Visitor(new).guess().status == 200
        assert guesses_stored(new) == 2


def test_an_upgrade_backs_up_first(template, tmp_path):
    site = Server(tmp_path)
    site.manage("restore", template / "quiz.sqlite3")
    site.manage("migrate", "sessions", "zero")
    assert "Backing up to" in site.manage("bootstrap")
    [copy] = (tmp_path / "backups").glob("before-upgrade-*")
    with closing(sqlite3.connect(copy)) as old:
        tables = {name for (name,) in old.execute("SELECT name FROM sqlite_master")}
        assert ("poems_poem" in tables, "django_session" in tables) == (True, False)


def test_an_upgrade_that_keeps_failing_keeps_only_the_backup_from_before_it(template, tmp_path):
    site = Server(tmp_path)
    site.manage("restore", template / "quiz.sqlite3")
    site.manage("migrate", "admin", "zero")
    with closing(sqlite3.connect(tmp_path / "quiz.sqlite3", isolation_level=None)) as database:
        # The admin's migrations go through, and then the sessions' table is in the way.
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    for _ in range(2):
        with pytest.raises(RuntimeError, match="already exists"):
            site.manage("bootstrap")
    [copy] = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as old:
        assert not old.execute("SELECT * FROM django_migrations WHERE app = 'admin'").fetchall()


def test_a_file_that_is_no_whole_backup_is_refused_before_anything_changes(template, tmp_path):
    whole = (template / "quiz.sqlite3").read_bytes()
    files = {"half": whole[: len(whole) // 2], "text": b"Not a database.\n" * 99, "newer": whole}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with closing(sqlite3.connect(tmp_path / "newer", isolation_level=None)) as newer:
        newer.execute("INSERT INTO django_migrations VALUES (999, 'poems', '9999_later', '')")
    causes = {"half": "not a whole", "text": "not a whole", "newer": "newer", "none": "no file"}
    for name, cause in causes.items():
        with pytest.raises(RuntimeError, match=rf"\ACommandError: .*{cause}"):
            Server(tmp_path).manage("restore", tmp_path / name)
    assert not (tmp_path / "quiz.sqlite3").exists()


@needs_linux
def test_a_full_disk_is_not_blamed_on_the_backup(template, tmp_path):
    with pytest.raises(RuntimeError, match="could not be copied"):
        Server(tmp_path).python(f"""
            import resource
            from django.core.management import call_command

            resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))
            call_command("restore", {str(template / "quiz.sqlite3")!r})
        """)


def test_a_damaged_database_is_never_called_backed_up_and_can_be_replaced(template, tmp_path):
    site, live = Server(tmp_path), tmp_path / "quiz.sqlite3"
    whole = (template / "quiz.sqlite3").read_bytes()
    half = len(whole) // 2
    live.write_bytes(whole[:half] + b"\xff" * 200_000 + whole[half + 200_000 :])
    with pytest.raises(RuntimeError, match=r"\ACommandError: .*damaged"):
        site.manage("backup")
    live.write_bytes(whole[:half])
    with pytest.raises(RuntimeError, match=r"\ACommandError: .*damaged.*move quiz\.sqlite3"):
        site.manage("restore", template / "quiz.sqlite3")
    live.rename(tmp_path / "damaged")
    assert "Restored" in site.manage("restore", template / "quiz.sqlite3")


def test_what_was_deleted_is_in_no_later_backup(template, tmp_path):
    (tmp_path / "quiz.sqlite3").write_bytes((template / "quiz.sqlite3").read_bytes())
    Server(tmp_path).python("""
        from django.conf import settings
        from django.contrib.auth.models import User
        from django.db import connection
        from quiz.hosting.backups import back_up

        # Only some builds of SQLite erase by default.
        options = connection.settings_dict["OPTIONS"]
        options["init_command"] = "PRAGMA secure_delete=OFF;" + options["init_command"]
        User.objects.create(username="Ada Okafor").delete()
        back_up(to=settings.DATA_DIR / "backup")
    """)
    assert (tmp_path / "backup").read_bytes().count(b"Okafor") == 0


@pytest.mark.parametrize(("command", "name"), [("backup", "new"), ("restore", "old")])
def test_a_file_that_this_user_may_not_use_is_refused_as_such(command, name, tmp_path, monkeypatch):
    (tmp_path / "old").touch()
    monkeypatch.setattr("os.access", lambda *_: False)  # Root, who may run this, can use any file.
    with pytest.raises(CommandError, match=f"This user cannot .*{tmp_path.name}"):
        call_command(command, tmp_path / name)


def test_a_backup_never_replaces_a_file(tmp_path):
    (tmp_path / "precious").write_text("Mine.")
    with pytest.raises(RuntimeError, match="already exists"):
        Server(tmp_path).manage("backup", tmp_path / "precious")
    assert (tmp_path / "precious").read_text() == "Mine."
