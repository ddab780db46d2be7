"""Rows from plain text, where a blank line may part two poems or two stanzas."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from statistics import median

from quiz.poems.choices import SONNET_LINES
from quiz.poems.transfer.rows import Row, field_named, row_from

_RULE = re.compile(r"(?:[-*=_~#—]\s*){3,}")
_LABEL = re.compile(r"(\w+)\s*:\s*(.*)")
# A line of verse may start with "By" too, but a name is shorter, or has capitals.
_BYLINE = re.compile(r"by\s.+|By(?:\s+\S+){1,5}|By [A-Z]\S* [A-Z].*")
# How a chat program sets off a title, a byline or a label: "## Tea", "*by Ann*", "**Poet:** Ann".
_MARKDOWN = re.compile(r"#{1,6} (.+)|\*\*?([^*]+)\*\*?((?:(?<=:\*\*)|:).*)?")
_UNCLEAR = (
    "Blank lines here could part stanzas or poems. "
    "Put a line of three hyphens (---) after each poem."
)
_STRAY = (
    "This looks like a label, but stands between lines of verse. "
    "Move a label above its poem. If it is verse, import the poem from CSV or XLSX."
)


@dataclass
class _Block:
    """Lines with no blank line among them."""

    number: int
    labels: list[tuple[str, str]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    ruled_off: bool = False
    # The numbers of the first label that follows verse, and of the last line of verse.
    late_label: int = 0
    last_line: int = 0

    @property
    def is_heading(self) -> bool:
        return not self.labels and _is_heading(self.lines)

    @property
    def has_title(self) -> bool:
        return any(field_named(name) == "title" for name, _ in self.labels)


def text_rows(text: str) -> Iterator[Row]:
    """Read poems that are parted by rules or labels or, in a file with neither, by blank lines."""
    marked = any(block.labels or block.ruled_off for block in _blocks(text))
    for blocks in (_marked_poems if marked else _bare_poems)(_blocks(text)):
        place = f"Line {blocks[0].number}"
        labels = [label for block in blocks for label in block.labels]
        stanzas = [block.lines for block in blocks if block.lines]
        if not any(block.has_title for block in blocks):
            labels += _take_heading(stanzas)
        lines = list(chain.from_iterable(stanzas))
        several_sonnets = sum(len(stanza) == SONNET_LINES for stanza in stanzas) > 1
        if strays := [it.late_label for it in blocks if 0 < it.late_label < it.last_line]:
            yield Row(f"Line {strays[0]}", {}, _STRAY)
        elif several_sonnets or (not marked and len(stanzas) > 1 and len(lines) != SONNET_LINES):
            yield Row(place, {}, _UNCLEAR)
        else:
            yield row_from(place, [*labels, ("text", "\n".join(lines))])


def _blocks(text: str) -> Iterator[_Block]:
    block = None
    for number, raw in enumerate(io.StringIO(text, newline=None), 1):
        line = _unmarked(raw.strip())
        label = _LABEL.fullmatch(line)
        name = label and field_named(label[1])
        underline = line.startswith("===")
        if block and block.is_heading and (underline or name not in (None, "title")):
            block.labels, block.lines = _as_labels(block.lines), []
            if underline:
                continue
        rule = _RULE.fullmatch(line)
        if block and (rule or not line or (name == "title" and block.lines)):
            yield block
            block = None
        if rule:
            yield _Block(number, ruled_off=True)
        elif line:
            block = block or _Block(number)
            if name and block.lines:
                block.late_label = block.late_label or number
            if label and name == "text":
                block.lines += filter(None, [label[2]])
            elif label and name:
                block.labels.append((label[1], label[2]))
            else:
                block.lines.append(line)
                block.last_line = number
    if block:
        yield block


def _unmarked(line: str) -> str:
    marked = None if _RULE.fullmatch(line) else _MARKDOWN.fullmatch(line)
    return (marked[1] or marked[2] + (marked[3] or "")).strip() if marked else line


def _marked_poems(blocks: Iterator[_Block]) -> Iterator[list[_Block]]:
    poem: list[_Block] = []
    verse = 0
    for block in blocks:
        # A heading just above labels that give no title belongs with them.
        titled = block.labels and not block.has_title and poem and poem[-1].is_heading
        title = [poem.pop()] if titled else []
        verse -= sum(len(it.lines) for it in title)
        if verse and (block.labels or (block.ruled_off and verse > 1)):
            yield poem
            poem, verse = [], 0
        if not block.ruled_off:
            poem += [*title, block]
            verse += sum(len(it.lines) for it in (*title, block))
    if poem:
        yield poem


def _bare_poems(blocks: Iterator[_Block]) -> Iterator[list[_Block]]:
    """Gather stanzas until they make a sonnet's length, or a title starts the next poem."""
    poem: list[_Block] = []
    verse = 0
    for block in blocks:
        heading = _is_heading(block.lines)
        if verse and (heading or verse >= SONNET_LINES or len(block.lines) >= SONNET_LINES):
            yield poem
            poem, verse = [], 0
        poem.append(block)
        verse += 0 if heading else len(block.lines)
    if poem:
        yield poem


def _is_heading(lines: list[str]) -> bool:
    return len(lines) == 1 or (len(lines) == 2 and bool(_BYLINE.fullmatch(lines[1])))


def _take_heading(stanzas: list[list[str]]) -> list[tuple[str, str]]:
    """Remove a title, and the "by" line under it, from the top of a poem and return them."""
    heading: list[str] = []
    if len(stanzas) > 1 and _is_heading(stanzas[0]):
        heading = stanzas.pop(0)
        if len(heading) == len(stanzas[0]) == 1 and _BYLINE.fullmatch(stanzas[0][0]):
            heading = heading + stanzas.pop(0)
    elif stanzas and (extra := sum(map(len, stanzas)) - SONNET_LINES) in (1, 2):
        # With no gap under it, a title shows only by being short and leaving a sonnet behind.
        top, rest = stanzas[0][:extra], stanzas[0][extra:]
        if rest and _is_heading(top) and len(top[0]) < 0.6 * median(map(len, rest)):
            heading, stanzas[0] = top, rest
    return _as_labels(heading)


def _as_labels(heading: list[str]) -> list[tuple[str, str]]:
    authors = [("author", line[2:]) for line in heading[1:]]
    return [("title", heading[0]), *authors] if heading else []
