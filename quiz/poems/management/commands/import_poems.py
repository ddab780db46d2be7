import gc
import sys
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.template.defaultfilters import pluralize

from generator.shelves import SHELVES
from quiz.poems.choices import Origin
from quiz.poems.transfer.command import TransferCommand
from quiz.poems.transfer.importing import import_poems
from quiz.poems.transfer.planning import Plan, Remark, plan_import
from quiz.poems.transfer.rows import quoted

SHOWN = 10


class Command(TransferCommand):
    help = "Preview a CSV, XLSX, JSON, JSON Lines or text file of poems, then import all or none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="only preview")
        parser.add_argument(
            "--no-input", "--noinput", action="store_true", help="do not ask before importing"
        )
        blank = "for poems that give none"
        parser.add_argument("--origin", type=str.lower, choices=Origin.values, help=blank)
        parser.add_argument("--shelf", type=str.lower, choices=list(SHELVES), help=blank)
        parser.add_argument("--author", help=blank)
        parser.add_argument("--source", help=blank)

    def execute(self, *args: Any, **options: Any) -> str | None:
        # An import keeps nearly all that it makes, so looking for garbage would only cost time.
        gc.disable()
        try:
            return super().execute(*args, **options)
        finally:
            gc.enable()

    def handle(self, *args: Any, file: Path, dry_run: bool, no_input: bool, **options: Any) -> None:
        with Path(file).open("rb") as opened:
            data = opened.read(settings.MAX_UPLOAD_BYTES + 1)
        defaults = {name: options[name] or "" for name in ("origin", "shelf", "author", "source")}
        plan = plan_import(data, str(file), defaults)
        if options["verbosity"]:
            self._preview(plan, None if options["verbosity"] > 1 else SHOWN)
        if plan.problems:
            count = len(plan.problems)
            heading = f"Nothing was imported. Correct {count:,} bad row{pluralize(count)}:"
            raise CommandError("\n  ".join([heading, *map(str, plan.problems)]))
        if dry_run or not plan.new or not (no_input or _agreed()):
            outcome = "Nothing was imported."
        else:
            count = import_poems(plan=plan)
            outcome = f"Imported {count:,} poem{pluralize(count)}."
        if options["verbosity"]:
            self.stdout.write(outcome)

    def _preview(self, plan: Plan, shown: int | None) -> None:
        new = [
            Remark(
                entry.place,
                f"{quoted(entry.title or entry.lines[0])}, {entry.author or 'no author'}, "
                f"{entry.origin}, {len(entry.lines)} lines",
            )
            for entry in islice(plan.new.values(), shown)
        ]
        self._list("New", new, len(plan.new))
        self._list("Already present", plan.present[:shown], len(plan.present))
        if plan.cautions:
            self._list("Not dealt in full", plan.cautions[:shown], len(plan.cautions))
        if plan.ignored:
            self.stdout.write(f"Not read: {', '.join(plan.ignored)}")
        self.stdout.flush()

    def _list(self, heading: str, remarks: list[Remark], count: int) -> None:
        self.stdout.write("\n  ".join([f"{heading}: {count:,}", *map(str, remarks)]))
        if count > len(remarks):
            self.stdout.write(f"  and {count - len(remarks):,} more (-v 2 lists them all)")


def _agreed() -> bool:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    try:
        return input("Import the new poems? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
