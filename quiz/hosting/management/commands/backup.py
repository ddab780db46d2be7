import os
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from quiz.hosting.backups import back_up, dated_path, is_whole
from quiz.hosting.command import HostingCommand


class Command(HostingCommand):
    help = "Write the whole site to one file. People can go on playing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="default: a dated file in the data folder's backups/"
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        file = file or dated_path("backup")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder at {file.parent}.")
        if not os.access(file.parent, os.W_OK):
            raise CommandError(f"This user cannot write in {file.parent.resolve()}.")
        back_up(to=file)
        if not is_whole(file):
            raise CommandError(
                f"The database is damaged, and so is its copy in {file}. Restore an earlier backup."
            )
        self.say(f"Backed up to {file}")
