"""`{% xray verse %}`, for any page that may show a poem's origin."""

from html import escape
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from quiz.lab.xray.beats import LIFTED, MARKS, beat_lines
from quiz.lab.xray.findings import finding
from quiz.lab.xray.pieces import piece_lines
from quiz.lab.xray.subjects import Verse, count_joins, subject_of

register = template.Library()


@register.simple_tag
def xray_assets() -> SafeString:
    return format_html('<link rel="stylesheet" href="{}">', static("lab/xray.css"))


@register.inclusion_tag("lab/_xray.html")
def xray(
    verse: Verse,
    marked_line: int | None = None,
    poem: bool = False,
    view: str = "pieces",
    beats: list[str] | None = None,
) -> dict[str, Any]:
    """Draw verse with a switch between its views: "plain", "pieces" and "beat".

    Give `beats` if the verse's `beat_lines` are already drawn.
    """
    subject = subject_of(verse)
    beat = _verse(beats or beat_lines(subject.lines), marked_line)
    return {
        "key": subject.key,
        "poem": poem,
        "view": "plain" if view == "pieces" and not subject.runs else view,
        "plain": _verse([escape(line) for line in subject.lines], marked_line),
        "pieces": subject.runs and _verse(piece_lines(subject), marked_line),
        "joins": sum(map(count_joins, subject.runs)),
        "beats": beat,
        "lifts": MARKS[LIFTED] in beat,
        "doubts": "class=doubt" in beat or ' doubt"' in beat,
    }


@register.simple_tag
def joins_in(verse: Verse, line: int | None) -> int | None:
    """Count the joins in one line, from 0. None if there is no such line, or no record."""
    runs = subject_of(verse).runs
    return count_joins(runs[line]) if isinstance(line, int) and 0 <= line < len(runs) else None


@register.simple_tag
def marked_line_finding(verse: Verse, line: int) -> str:
    return finding(subject_of(verse), line)


def _verse(lines: list[str], marked_line: int | None) -> SafeString:
    return mark_safe(
        "\n".join(
            f'<div class="line{" marked" * (number == marked_line)}">{line}</div>'
            for number, line in enumerate(lines)
        )
    )
