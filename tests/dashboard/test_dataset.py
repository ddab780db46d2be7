import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.conf import settings

from generator import VERSIONS
from quiz.common.sheets import csv_chunks
from quiz.dashboard import dataset, downloads
from quiz.play.models import Guess
from tests.dashboard.helpers import DAY, csv_rows, guess_many, on
from tests.factories import MachinePoemFactory, PoemFactory, make_guess

GUESSES = "/admin/data/guesses.csv"


def test_a_guess_is_exported_without_its_players_code_its_room_or_its_time(reader):
    details = {"player": "cookie-value", "game": "room-7", "at": DAY, "setting": "class"}
    make_guess(MachinePoemFactory(), "human", marked_line=0, cue="metre", **details)
    make_guess(PoemFactory(), "human", round_number=2, knew=True, **details)
    first, second = csv_rows(reader.get(GUESSES))
    assert first["player"] == second["player"] != first["game"]
    assert not any(secret in str(first) for secret in ("cookie-value", "room-7", "12:00"))
    facts = ("date", "correct", "marked_line", "cue", "uncounted", "counts")
    assert [first[it] for it in facts] == ["2026-03-10", "0", "1", "metre", "", "1"]
    assert [second[it] for it in facts] == ["2026-03-10", "1", "", "", "known", "0"]


def test_the_export_gives_the_rankings_figures_and_joins_to_the_passages(reader, monkeypatch):
    monkeypatch.setattr(dataset, "BATCH", 4)
    poem = MachinePoemFactory()
    guess_many(poem, human=7, machine=5, at=DAY)
    guess_many(poem, human=2, uncounted="preview", at=DAY)
    guess_many(poem, human=3, at=on("2026-03-11"))
    counted = [r for r in csv_rows(reader.get(f"{GUESSES}?until=2026-03-10")) if r["counts"] == "1"]
    [ranked] = csv_rows(reader.get("/admin/?until=2026-03-10&export=csv"))
    assert len(counted) == int(ranked["fooled_guesses"]) == 12
    assert sum(row["answer"] == "human" for row in counted) == int(ranked["fooled_count"])
    [passage] = csv_rows(reader.get("/admin/data/passages.csv"))
    assert passage["passage"] == counted[0]["passage"]
    assert passage["text"].splitlines() == poem.lines[:4]


def test_the_database_writes_the_csv_that_the_csv_writer_would(reader):
    for level, version in VERSIONS.items():
        make_guess(MachinePoemFactory(level=level, version=version), marked_line=3, cue="words")
    make_guess(PoemFactory(shelf=""), "machine", knew=True, player='=a,"b', game="%s")
    make_guess(PoemFactory(), attempt=2, setting="class", marked_line=0)
    cell_by_cell = "".join(csv_chunks(dataset.guesses_table(Guess.objects.all()).sheet()))
    for url in (GUESSES, "/admin/play/guess/?export=csv"):
        assert reader.get(url).getvalue().decode() == cell_by_cell


def test_the_codebook_and_the_manual_explain_every_column(reader):
    make_guess(PoemFactory())
    codebook = csv_rows(reader.get("/admin/data/?export=csv&table=codebook"))
    manual = (settings.BASE_DIR / "docs" / "staff.md").read_text(encoding="utf-8")
    for file in ("guesses.csv", "passages.csv"):
        [row] = csv_rows(reader.get(f"/admin/data/{file}"))
        assert list(row) == [entry["column"] for entry in codebook if entry["file"] == file]
        assert [column for column in row if f"`{column}`" not in manual] == []


def test_the_page_accounts_for_the_guesses_that_do_not_count(reader):
    guess_many(PoemFactory(), human=3)
    guess_many(PoemFactory(), human=2, knew=True)
    rows = csv_rows(reader.get("/admin/data/?export=csv"))
    assert {row["outcome"]: row["guesses"] for row in rows if row["guesses"] != "0"} == {
        "Counted": "3",
        "The player knew the poem": "2",
    }


def test_a_workbook_past_the_limit_is_refused_while_csv_is_not(reader, monkeypatch):
    monkeypatch.setattr(downloads, "WORKBOOK_ROWS", 2)
    guess_many(PoemFactory(), human=3)
    refusal = reader.get("/admin/play/guess/?export=xlsx")
    assert (refusal.status_code, "at most 2 rows" in refusal.text) == (400, True)
    assert len(csv_rows(reader.get("/admin/play/guess/?export=csv"))) == 3
    PoemFactory.create_batch(3, status="review")
    assert reader.get("/admin/review/?export=xlsx").status_code == 400


def test_the_export_links_still_work_after_a_bad_filter(reader):
    url = f"{GUESSES}?since=2026-02-02&until=2026-02-01"
    links = re.findall('href="([^"]*export=[^"]*)"', reader.get(url).text)
    assert [reader.get(urljoin(url, unescape(it))).status_code for it in links] == [200] * 3


@pytest.mark.parametrize("query", ["export=pdf", "export=csv&table=nothing"])
def test_an_unknown_export_names_those_that_exist(reader, query):
    page = reader.get(f"/admin/charts/?{query}")
    assert page.status_code == 400
    assert "levels, guests, time, rounds" in page.text
