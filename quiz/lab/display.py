"""Odds, tints and source lines, as the x-ray and the lab both show them."""

from html import escape

from generator.words import fold, spans, words

TINTS = 4


def chance(odds: float) -> str:
    """Put odds so that a small chance never reads as none, nor a large one as certain.

    >>> [chance(odds) for odds in (1, 0.999, 1 / 3, 0.065, 0.00094, 0)]
    ['100%', '99%', '33%', '6.5%', '1 in 1,064', '0%']
    """
    if 0 < odds < 1e-12:
        return "less than 1 in a trillion"
    if 0 < odds < 0.01:
        return f"1 in {1 / odds:,.0f}"
    if 0 < odds < 0.0995:
        return f"{odds:.1%}"
    return f"{odds if odds > 1 - 1e-9 else min(odds, 0.99):.0%}"


def highlight(line: str, phrase: str) -> str:
    """Return a line as HTML, with the phrase marked. The phrase may begin in the line above.

    >>> highlight("The sea, the Sea's <end>", "the sea’s")
    'The sea, <mark>the Sea&#x27;s</mark> &lt;end&gt;'
    >>> highlight("With kettles", "compare with")
    '… <mark>compare</mark> / <mark>With</mark> kettles'
    """
    said = words(phrase)
    wanted = [fold(word) for word in said]
    places = list(spans(line))
    found = [fold(line[start:end]) for start, end in places]
    inside = [(at, 0) for at in range(len(found) if wanted else 0)]
    for at, above in inside + [(0, above) for above in range(1, len(wanted))]:
        size = len(wanted) - above
        if found[at : at + size] == wanted[above:]:
            start, end = places[at][0], places[at + size - 1][1]
            before, marked, after = map(escape, (line[:start], line[start:end], line[end:]))
            lead = f"… <mark>{escape(' '.join(said[:above]))}</mark> / " if above else ""
            return f"{lead}{before}<mark>{marked}</mark>{after}"
    return escape(line)
