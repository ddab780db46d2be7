"""Bringing a database, new or old, up to date. Each step is skipped when it has nothing to do."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from quiz.common.db import writing
from quiz.hosting.backups import dated_path, snapshot_sqlite
from quiz.hosting.models import LoadedFixtures
from quiz.poems import loading, pool

Say = Callable[[str], None]

_ADVISORY_LOCK = 0x51_55_49_5A  # "QUIZ"


def bootstrap(*, say: Say, fill_pool: bool) -> None:
    """Migrate, load the fixtures, and generate poems: a full pool, or just enough to play."""
    with _one_server_at_a_time():
        migrate(say=say)
        load_fixtures(say=say)
    if fill_pool:
        say("Filling the pool of generated poems...")
        while pool.refill():
            pass
    elif not pool.is_playable():
        say("Generating the first poems...")
        while pool.refill(seconds=1) and not pool.is_playable():
            pass


def migrate(*, say: Say) -> None:
    if connection.vendor == "sqlite":
        # SQLite would make it readable by every user of the computer.
        Path(connection.settings_dict["NAME"]).touch(mode=0o600)
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    # A first start may have been stopped after its migrations, but before Django's hooks.
    if not plan and LoadedFixtures.objects.exists():
        return
    applied = set(executor.loader.applied_migrations)
    upgrading, copy = bool(plan and applied), None
    if upgrading and connection.vendor == "sqlite":
        copy = dated_path("before-upgrade")
        say(f"Backing up to {copy}...")
        snapshot_sqlite(copy)
    say("Upgrading the database..." if upgrading else "Creating the database...")
    try:
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except Exception:
        # Or a service that restarts on failure would fill the disk with copies of the same rows.
        if copy and set(executor.recorder.applied_migrations()) == applied:
            copy.unlink()
            say("The database is unchanged, so that backup has been removed.")
        raise


def load_fixtures(*, say: Say) -> None:
    digest = hashlib.sha256()
    # These decide which poems are dealt, and how they are cut and set.
    for rules in ("screen.py", "passages.py", "typography.py"):
        digest.update(files("generator").joinpath(rules).read_bytes())
    for path in sorted(settings.FIXTURES_DIR.glob("*.json")):
        digest.update(path.read_bytes())
    if LoadedFixtures.objects.filter(digest=digest.hexdigest()).exists():
        return
    say("Loading the sonnets...")
    with writing():
        loading.load_fixtures()
        LoadedFixtures.objects.all().delete()
        LoadedFixtures.objects.create(digest=digest.hexdigest())


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
