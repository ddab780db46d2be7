"""Working out what importing a file would do, without changing anything."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import generator
from generator.passages import LENGTHS, cuts
from generator.screen import offences
from quiz.poems.choices import Level, Origin, Provenance
from quiz.poems.models import Poem
from quiz.poems.transfer.entries import BadRow, Entry, entry_from, fingerprint
from quiz.poems.transfer.reading import read_rows
from quiz.poems.transfer.rows import quoted

KEY_PREFIX = f"{Provenance.IMPORTED.value}-"


class Remark(NamedTuple):
    place: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class _Known(NamedTuple):
    origin: str
    where: str


@dataclass
class Plan:
    # By the key that each will have.
    new: dict[str, Entry] = field(default_factory=dict)
    present: list[Remark] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    # New poems that will not be dealt in full.
    cautions: list[Remark] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    # The keys of new poems that the screen for schools passed.
    cleared: set[str] = field(default_factory=set)


def plan_import(data: bytes, name: str, defaults: Mapping[str, str] | None = None) -> Plan:
    """Sort a file's poems into new, present and bad. `defaults` fill the fields left blank."""
    rows = read_rows(data, name)
    ignored = dict.fromkeys(name for row in rows for name in row.ignored)
    plan = Plan(ignored=[quoted(name) for name in list(ignored)[:20]])
    known = _poems_on_site()
    defaults = {name: value for name, value in (defaults or {}).items() if value}
    for row in rows:
        if not row.place:
            continue
        try:
            entry = entry_from(row, defaults)
        except BadRow as bad:
            plan.problems.append(Remark(row.place, " ".join(bad.args)))
            continue
        key = KEY_PREFIX + fingerprint(entry.text)
        twin = known.get(key)
        if twin is None:
            known[key] = _Known(entry.origin, f"in this file ({entry.place})")
            plan.new[key] = entry
            if not (found := offences(entry.text)):
                plan.cleared.add(key)
            plan.cautions += [Remark(row.place, caution) for caution in _cautions(entry, found)]
        elif twin.origin == entry.origin:
            plan.present.append(Remark(row.place, f"Already {twin.where}."))
        else:
            clash = f"Its origin is {entry.origin}, but {twin.origin} where it is already"
            plan.problems.append(Remark(row.place, f"{clash} {twin.where}."))
    return plan


def _poems_on_site() -> dict[str, _Known]:
    known = {}
    poems = Poem.objects.public().values_list("key", "origin", "title", "text")
    for key, origin, title, text in poems.iterator():
        name = quoted(title or text.partition("\n")[0])
        # An imported poem that staff have since corrected is still known by its key.
        known[key] = known[KEY_PREFIX + fingerprint(text)] = _Known(
            origin, f"on the site as {name}"
        )
    return known


def _cautions(entry: Entry, offending: list[str]) -> Iterator[str]:
    lines = entry.lines
    if entry.level not in ("", Level.GUEST):
        yield "It is kept but not dealt: a Markov poem is dealt only with the record of its making."
        return
    if offending:
        yield f"It is screened out for {quoted(', '.join(offending))} until staff let it in."
    # A poem that is one whole passage needs no cutting, which is slow.
    whole = len(lines) in LENGTHS.values()
    if not (whole or any(cuts(lines, length) for length in LENGTHS)):
        yield "It is never dealt: it has no quatrain or closing couplet that stands alone."
    if entry.origin == Origin.MACHINE and generator.holds_real_line(lines):
        yield "It holds a real poem's line, and no passage with that line is dealt."
