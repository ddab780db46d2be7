"""Checking one row, and tidying it into an entry."""

import hashlib
import re
import string
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from generator.shelves import SHELVES
from quiz.poems.choices import Level, Origin, Status
from quiz.poems.transfer.rows import Row, quoted

MAX_LINES = 200
MAX_LINE_LETTERS = 300
# A workbook's cell holds 32,767, and an export would lose the rest.
MAX_LETTERS = 32_000
# As `Poem.author` words it, so that an exported poem with no poet comes back with none.
NO_POET = "Unknown poet"
# A file can keep a poem out of play. Only staff can let a screened one in.
HELD_BACK = (Status.REVIEW.value, Status.RETIRED.value)

_REQUIRED = {"origin": "", "text": ""}
_LONGEST = {"title": 300, "author": 200, "source": 500}
_CHOICES: dict[str, Sequence[str]] = {
    "origin": Origin.values,
    "shelf": list(SHELVES),
    "level": Level.values,
    "status": HELD_BACK,
}
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffd-\uffff]")
_ODD_SPACE = re.compile("[\t\xa0\u202f]")
_SPACES = re.compile("  +")
_YEAR = re.compile(r"(-?[0-9]{1,4})(?:\.0+)?")
_SHEET_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|N/A|DIV/0!|ERROR!)")
_ASCII_MARKS = (string.punctuation + string.whitespace).encode()
_OTHER_MARKS = re.compile("[\x80-\xbf\u02bc\u0300-\u036f\u2000-\u206f]")


class Entry(NamedTuple):
    place: str
    title: str
    author: str
    origin: str
    text: str
    source: str
    shelf: str
    born: int | None
    died: int | None
    level: str
    status: str

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")


_BLANK: dict[str, Any] = dict.fromkeys(Entry._fields[1:], "")


class BadRow(ValueError):
    """Its arguments are all that is wrong with a row."""


def fingerprint(text: str) -> str:
    """What two copies of a poem or a name share, whatever their case, spacing and punctuation."""
    folded = unicodedata.normalize("NFKD", text).casefold()
    if not folded.isascii():
        folded = _OTHER_MARKS.sub("", folded)
    letters = folded.encode().translate(None, _ASCII_MARKS)
    return hashlib.blake2b(letters, digest_size=12).hexdigest()


def entry_from(row: Row, defaults: Mapping[str, str]) -> Entry:
    """Check a row, taking from `defaults` what it leaves blank, or raise `BadRow`."""
    if row.fault:
        raise BadRow(row.fault)
    values, faults = _BLANK.copy(), {}
    for name, value in {**_REQUIRED, **defaults, **row.fields}.items():
        try:
            values[name] = checked(name, value)
        except BadRow as fault:
            faults[name] = str(fault)
    born = values["born"] = int(values["born"]) if values["born"] else None
    died = values["died"] = int(values["died"]) if values["died"] else None
    if born and died and died < born:
        faults["died"] = f"The poet cannot have died in {died} if born in {born}."
    if values["origin"] == Origin.MACHINE:
        values["level"] = values["level"] or Level.GUEST.value
        if values["level"] == Level.GUEST and not values["author"]:
            faults.setdefault("author", "A machine's poem needs an author: say what made it.")
    elif values["origin"] and values["level"]:
        faults["level"] = "Only a machine's poem has a level."
    if faults:
        raise BadRow(*faults.values())
    return Entry(row.place, *values.values())


def checked(name: str, value: object) -> str:
    """Return one field's value tidied, or raise `BadRow`."""
    if not isinstance(value, str):
        raise BadRow(f"The {name} must be text{', or a list of lines' if name == 'text' else ''}.")
    if value in _CHOICES.get(name, ()):
        return value
    lines = _tidy_lines(name, value) if value else []
    if name == "text":
        return _verse(lines)
    text = " ".join(lines)
    if not text:
        if name == "origin":
            raise BadRow(
                "The origin is missing. Give human or machine, here or for the whole file."
            )
        return ""
    if name in _CHOICES:
        if text.lower() not in _CHOICES[name]:
            *others, last = _CHOICES[name]
            raise BadRow(f"The {name} is {quoted(text)}. Use {', '.join(others)} or {last}.")
        return text.lower()
    if name in _LONGEST:
        if len(text) > _LONGEST[name]:
            raise BadRow(f"The {name} is over the limit of {_LONGEST[name]} characters.")
        return text
    if not (year := _YEAR.fullmatch(text)):
        raise BadRow(f"Under {name} is {quoted(text)}. Give a year, such as 1850.")
    return year[1]


def _tidy_lines(name: str, text: str) -> list[str]:
    """Drop indentation and the gaps between stanzas, which a round never shows."""
    if not (text.isascii() and text.replace("\n", " ").isprintable()):
        if odd := _UNPRINTABLE.search(text):
            raise BadRow(f"The {name} holds a damaged or control character (U+{ord(odd[0]):04X}).")
        text = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    if _SHEET_ERROR.fullmatch(text):
        raise BadRow(f"Under {name} is the spreadsheet error {text}. Type it again as text.")
    if "  " in text:
        text = _SPACES.sub(" ", text)
    return list(filter(None, map(str.strip, text.splitlines())))


def _verse(lines: list[str]) -> str:
    if not lines:
        raise BadRow("The text is missing.")
    if len(lines) == 1:
        raise BadRow("The text is all on one line. Put a line break after each line of the poem.")
    if len(lines) > MAX_LINES:
        raise BadRow(f"The text has {len(lines):,} lines, over the limit of {MAX_LINES}.")
    if max(map(len, lines)) > MAX_LINE_LETTERS:
        raise BadRow(f"A line of the text is over the limit of {MAX_LINE_LETTERS} characters.")
    text = "\n".join(lines)
    if len(text) > MAX_LETTERS:
        raise BadRow(f"The text is over the limit of {MAX_LETTERS:,} characters.")
    if not any(map(str.isalpha, text)):
        raise BadRow("The text has no words.")
    return text
