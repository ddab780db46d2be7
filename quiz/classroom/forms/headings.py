"""Which columns of a pasted register hold the students' names."""

import re

_GIVEN = {"first", "given", "fore", "christian"}
_FAMILY = {"last", "family", "sur"}
_STUDENT = {"student", "pupil", "learner", "child", "children"}
_INFORMAL = {"preferred", "chosen", "display"}
_WORDS = _GIVEN | _FAMILY | _STUDENT | _INFORMAL | {"name", "full", "legal", "of", "the", "and"}


def name_columns(cells: list[str]) -> list[int]:
    """The columns that make up a name, given name first. There are none if this is no heading.

    It raises ValueError for headings that leave the choice unclear.
    """
    parts: dict[str, list[tuple[int, int]]] = {"given": [], "whole": [], "family": []}
    certain = False
    for column, words in enumerate(map(_words, cells)):
        if not words <= _WORDS:
            continue
        given, family = bool(words & _GIVEN), bool(words & _FAMILY)
        plain = bool(words & (_STUDENT | {"name"})) or (given and family)
        if plain or given or family:
            certain |= plain
            part = "whole" if given == family else "given" if given else "family"
            # Of two columns for one part, the likelier sorts first. "Student" may head numbers.
            doubt = 2 * bool(words & _INFORMAL) + ("name" not in words)
            parts[part].append((doubt, column))
    given_and_family = parts["given"] and parts["family"]
    # "Last" and "Given" are surnames too, so one alone makes no heading.
    if not (certain or given_and_family):
        return []
    if given_and_family:
        del parts["whole"]
    found = [sorted(columns) for columns in parts.values() if columns]
    rivals = any(len(columns) > 1 and columns[0][0] == columns[1][0] for columns in found)
    half = len(found) == 1 and not parts["whole"] and sum(map(speaks_of_names, cells)) > 1
    if rivals or half:
        raise ValueError
    return [columns[0][1] for columns in found]


def speaks_of_names(text: str) -> bool:
    return "name" in _words(text)


def _words(heading: str) -> set[str]:
    text = re.sub(r"\([^()]*\)|['’]s\b", " ", heading.lower())
    text = re.sub(r"(first|given|fore|last|family|sur|full|student)(?=name)", r"\1 ", text)
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", text)}
