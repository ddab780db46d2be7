"""Lines with a mark over each syllable and a letter for each rhyme."""

from collections import Counter
from functools import lru_cache
from html import escape

from generator.metre import scan
from generator.rhyme import RhymeLetter, rhyme_scheme
from quiz.lab.display import TINTS

LIFTED = "2"
MARKS = {"0": "○", "1": "●", LIFTED: "◐"}
SPOKEN = {"0": "da", "1": "DUM", LIFTED: "dum"}


def beat_lines(lines: list[str]) -> list[str]:
    """Return each line as HTML."""
    scheme = rhyme_scheme(lines)
    uses = Counter(end.letter for end in scheme)
    return [
        _stresses(line) + _letter(end, uses[end.letter] > 1)
        for line, end in zip(lines, scheme, strict=True)
    ]


def _letter(end: RhymeLetter, rhymed: bool) -> str:
    letter = end.letter.upper()
    tint = f" t{ord(letter[0]) % TINTS}" * rhymed
    return (
        f'<span class="rhyme{tint}{" doubt" * end.doubtful}"><span class="spoken">Rhyme </span>'
        f"{letter}{'?' * end.doubtful}</span>"
    )


@lru_cache(maxsize=4096)
def _stresses(line: str) -> str:
    scansion = scan(line)
    lifted = scansion.lifted
    beats = [LIFTED if at in lifted else stress for at, stress in enumerate(scansion.stresses)]
    syllables, parts, done = iter(beats), [], 0
    for word in scansion.words:
        marks = " ".join(MARKS[next(syllables)] for _ in word.stresses) + " ?" * word.doubtful
        parts.append(
            f"{escape(line[done : word.start])}<span{' class=doubt' * word.doubtful} "
            f'data-beat="{marks}">{escape(word.text)}</span>'
        )
        done = word.end
    spoken = " ".join(SPOKEN[beat] for beat in beats)
    if doubtful := [word.text for word in scansion.words if word.doubtful]:
        spoken += f". Doubtful: {', '.join(doubtful)}"
    return f'{"".join(parts)}{escape(line[done:])}<span class="spoken"> {escape(spoken)}</span>'
