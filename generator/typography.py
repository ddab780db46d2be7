"""The one rule for setting a passage, so that only its words can tell where it came from."""

import re
import unicodedata
from collections.abc import Iterable
from operator import add

from generator.words import DASH, SENTENCE_ENDS, capitalised, tokens

# A dash looks closed, as in a book, and yet `line.split()` still gives one item for each word.
_AFTER_DASH = "\N{HAIR SPACE}"
_PART = re.compile(r"[^-]+")
_SHOUT = re.compile(r"'?[^\W\d_](?:[^\W\d_]|'[A-Z])+")
# Most lines are plain words and single marks already, and need not be taken apart.
_WORD = "[A-Za-z][a-z]*(?:['-][a-z]+)?"
_PLAIN = re.compile(rf"(?=[A-Z]){_WORD}(?:[,;:!?]? {_WORD})*[,;:.!?]?")


def typeset(lines: Iterable[str]) -> tuple[str, ...]:
    """Set a passage: no quotation marks, brackets, indentation or words in capitals.

    Each line opens with a capital, each word has at most one mark, and the passage ends as a
    sentence does. Setting it twice changes nothing.

    >>> typeset(['  "the SEA\\'S voice (low)', "'tis calling;"])
    ('The Sea’s voice, low,', '’Tis calling.')
    """
    return closed(
        line.replace("'", "’")
        if _PLAIN.fullmatch(line)
        else set_line(tokens(unicodedata.normalize("NFC", line)))
        for line in lines
    )


def closed(lines: Iterable[str]) -> tuple[str, ...]:
    """End lines that are already set as a sentence ends."""
    passage = list(lines)
    last = next((at for at in reversed(range(len(passage))) if passage[at]), None)
    if last is not None and passage[last][-1] not in SENTENCE_ENDS:
        passage[last] = passage[last].rstrip(",;:" + DASH) + "."
    return tuple(passage)


def set_line(line: Iterable[tuple[str, str]]) -> str:
    """Set one line from its words and their marks."""
    pairs = list(line)
    return punctuate([quieten(word) for word, _ in pairs], [mark for _, mark in pairs])


def punctuate(words: list[str], marks: list[str]) -> str:
    """Set one line of words that are known not to be in capitals."""
    text = list(map(add, words, marks))
    if text:
        text[0] = capitalised(text[0])
    if "." in marks[:-1]:
        for index, mark in enumerate(marks[:-1], 1):
            if mark == ".":
                text[index] = capitalised(text[index])
    return join_words(text).replace("'", "’")


def set_word(word: str) -> str:
    """Undo a word in capitals, and curl its apostrophes."""
    return quieten(word).replace("'", "’")


def quieten(word: str) -> str:
    """Leave a word in capitals with only its first."""
    return word if word[1:].islower() else _PART.sub(_quieten_part, word)


def join_words(marked_words: Iterable[str]) -> str:
    """Join words that already carry their marks."""
    return " ".join(marked_words).replace(DASH + " ", DASH + _AFTER_DASH)


def _quieten_part(part: re.Match[str]) -> str:
    shout = _SHOUT.match(part[0])
    return capitalised(part[0].lower()) if shout and shout[0].isupper() else part[0]
