"""Printers' quotation marks, for a poem shown whole as its poet punctuated it."""

import re

from generator.words import words

_OPENS = r"(?<![^\s(\N{EM DASH}“])"
_DOUBLE = re.compile(_OPENS + r'"(?=\S)')
# An apostrophe also starts words such as 'tis, so a single mark opens only if another closes it.
_SINGLE = re.compile(_OPENS + r"'(?=(\w++)[^“]*?[,.;:!?]'(?!\w))")


def curl(text: str) -> str:
    text = _DOUBLE.sub("“", text).replace('"', "”")
    return _SINGLE.sub(_opening_mark, text).replace("'", "’")


def _opening_mark(match: re.Match[str]) -> str:
    clipped = f"'{match[1]}"
    return "’" if words(clipped) == [clipped] else "‘"
