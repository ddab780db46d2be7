"""What every format is read into, and the limits that hold for them all."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings

MAX_POEMS = 50_000
MEGABYTE = 1024 * 1024

FIELDS = ("title", "author", "origin", "text", "source", "shelf", "born", "died", "level", "status")
_NAMES = {name: name for name in FIELDS} | {
    "lines": "text",
    "poem": "text",
    "poet": "author",
    "maker": "author",
}
_NOT_IN_A_NAME = re.compile(r"[\W_]+")


class TransferError(ValueError):
    """A file cannot be imported. The message is fit to show."""


class Row(NamedTuple):
    place: str
    fields: dict[str, object]
    # Why the row could not be read, if it could not.
    fault: str = ""
    # What it holds that a poem has no place for.
    ignored: tuple[str, ...] = ()


@lru_cache(maxsize=64)
def field_named(heading: str) -> str | None:
    """The field that a column heading, JSON key or label stands for."""
    if len(heading) > 40:
        return None
    return _NAMES.get(heading) or _NAMES.get(_NOT_IN_A_NAME.sub("", heading).lower())


def row_from(place: str, pairs: Iterable[tuple[str, object]]) -> Row:
    """Make a row from names and values as a file spells them."""
    fields: dict[str, object] = {}
    ignored = []
    for name, value in pairs:
        if value is None or (isinstance(value, str) and not value.strip()):
            continue
        field = field_named(name)
        if field is None:
            ignored.append(name)
        elif fields.setdefault(field, value) != value:
            return Row(place, {}, f"It gives the {field} twice. Keep one.")
    return Row(place, fields, ignored=tuple(ignored))


def check_size(size: int) -> None:
    if size > settings.MAX_UPLOAD_BYTES:
        limit = settings.MAX_UPLOAD_BYTES // MEGABYTE
        raise TransferError(
            f"The file is over the limit of {limit} MB. Split it into smaller ones."
        )


def quoted(value: str) -> str:
    """A file's own words, made short and printable enough for a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in value[:40])
    return f"“{shown}{'…' if len(value) > 40 else ''}”"
