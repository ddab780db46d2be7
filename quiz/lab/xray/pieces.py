"""Lines as runs and joins. Each is a radio button, followed by the note that it opens."""

from html import escape
from typing import Any

from generator.screen import offences
from generator.typography import join_words
from quiz.lab.display import TINTS, chance, highlight
from quiz.lab.xray.subjects import Run, Subject, count_joins
from quiz.play.quotes import curl

# Shared among a passage's joins. A sonnet made word by word has a hundred, and must stay light,
# so a join with room for only one alternative also goes without bars.
MOST_ALTERNATIVES = 140


def piece_lines(subject: Subject) -> list[str]:
    """Return each line as HTML. A run keeps its tint until the chain next jumps."""
    lines, tint, number = [], 0, 0
    room = max(1, MOST_ALTERNATIVES // max(1, sum(map(count_joins, subject.runs))))
    for line, runs in zip(subject.lines, subject.runs, strict=True):
        words, parts = line.split(), []
        for run in runs:
            number += 1
            text = join_words(words[run["start"] : run["end"]])
            shut = f'<label class="shut" for="{subject.key}" aria-hidden="true"></label>'
            button = f'<input type="radio" name="{subject.key}" aria-describedby='
            join = ""
            if run["join"]:
                tint = (tint + 1) % TINTS
                note = f"{subject.key}j{number}"
                join = (
                    f'<label class="join">{button}"{note}" aria-label="Join"></label>'
                    f'<div class="why" id="{note}">{shut}{_join_note(run["join"], room)}</div>'
                )
            note = f"{subject.key}r{number}"
            parts.append(
                f'{join}<label class="run t{tint}">{button}"{note}">{escape(text)}</label>'
                f'<div class="why" id="{note}">{shut}{_run_note(run, text)}</div>'
            )
        lines.append(" ".join(parts))
    return lines


def _run_note(run: Run, text: str) -> str:
    if not run["source"]:
        return "<p>This came from the dictionary, not from a poem.</p>"
    poet = f" by <b>{escape(run['poet'])}</b>" if run["poet"] else ""
    if offences(run["source"]):
        return f"<p>Borrowed from a line{poet} that this site does not show.</p>"
    return f"<p>Borrowed from this line{poet}:</p><q>{highlight(curl(run['source']), text)}</q>"


def _join_note(join: dict[str, Any], room: int) -> str:
    chosen = join["chosen"]
    others = [other for other in join["others"] if not offences(other["text"])][:room]
    options = sorted([chosen, *others], key=lambda option: -option["odds"])
    longest = options[0]["odds"] or 1
    rows = [
        f"<tr{' class=picked' if option is chosen else ''}><td>{escape(option['text'])}"
        f"{' <small>picked</small>' if option is chosen else ''}"
        f"<td>{_bar(option['odds'] / longest) if room > 1 else ''}<td>{chance(option['odds'])}"
        for option in options
    ]
    rest = 1 - sum(option["odds"] for option in options)
    if rest >= 0.005:
        rows.append(f"<tr><td colspan=2><i>anything else</i><td>{chance(rest)}")
    return f"<p>{_situation(join, len(rows) > 1)}</p><table>{''.join(rows)}</table>"


def _bar(share: float) -> str:
    return f'<meter aria-hidden="true" value="{share:.1f}"></meter>'


def _situation(join: dict[str, Any], had_choice: bool) -> str:
    memory = f"“<b>{escape(join['memory'])}</b>”"
    could = "could have said:" if had_choice else "had only one choice:"
    if join["kind"] == "restart":
        return f"The machine forgot everything here, and began again. It {could}"
    if join["kind"] == "rhyme":
        aim = f"to rhyme with {memory}" if join["memory"] else "for one that has a rhyme"
        return f"The machine swapped the last word, {aim}. It {could}"
    return (
        f"After {memory} the machine {could}" if join["memory"] else f"With no memory, it {could}"
    )
