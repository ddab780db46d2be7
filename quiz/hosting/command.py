import sqlite3
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from quiz.hosting.backups import DAMAGED, BackupError


class HostingCommand(BaseCommand):
    """A command that shows its progress, and reports a fault of the machine in one line."""

    requires_system_checks: list[str] = []

    def say(self, message: str) -> None:
        if not self._quiet:
            self.stdout.write(message)
            self.stdout.flush()

    def execute(self, *args: Any, **options: Any) -> str | None:
        self._quiet = options["verbosity"] == 0
        try:
            return super().execute(*args, **options)
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if getattr(error.__cause__ or error, "sqlite_errorcode", None) in DAMAGED:
                raise CommandError(
                    "The database is damaged. Stop the server, move quiz.sqlite3* out of "
                    f"{settings.DATA_DIR}, and restore a backup."
                ) from error
            raise CommandError(f"The database cannot be used: {error}") from error
        except (BackupError, OSError) as error:
            raise CommandError(error) from error
