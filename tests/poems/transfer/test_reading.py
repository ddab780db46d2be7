import io
import json
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quiz.poems.transfer import workbooks
from quiz.poems.transfer.planning import plan_import
from quiz.poems.transfer.reading import SUFFIXES, read_rows
from quiz.poems.transfer.rows import TransferError
from tests.factories import verse
from tests.poems.transfer.samples import (
    HEADER,
    KETTLE,
    TOASTER,
    csv_file,
    problems,
    read,
    xlsx_file,
)

pytestmark = pytest.mark.django_db

CLEAN = csv_file(HEADER, KETTLE, TOASTER)
UNTIDY = [["My poems; 2"], [], [" Title", "POET ", "Origin:", "Poem"], KETTLE, ["", " "], TOASTER]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in (KETTLE, TOASTER)]
LABELLED = "".join(
    "Title: {}\nauthor : {}\nORIGIN: {}\n\n{}\n\n".format(*row) for row in (KETTLE, TOASTER)
)
SAME_POEMS = {
    "clean.csv": CLEAN,
    "bom.CSV": b"\xef\xbb\xbf" + CLEAN,
    "crlf in cells.csv": CLEAN.replace(b",\n", b",\r\n"),
    "cr.csv": CLEAN.replace(b"\r\n", b"\r"),
    "decomposed.csv": unicodedata.normalize("NFD", CLEAN.decode()).encode(),
    "semicolons.csv": b"sep=;\n" + csv_file(*UNTIDY, delimiter=";"),
    "tabs.txt": csv_file(*UNTIDY, delimiter="\t"),
    "two joined.csv": csv_file(HEADER, KETTLE, HEADER, TOASTER),
    "untidy.xlsx": xlsx_file(*UNTIDY),
    "sheets.xlsx": xlsx_file(["Notes"], one=[HEADER, KETTLE], two=[HEADER, TOASTER]),
    "list.json": json.dumps(OBJECTS, indent=2).encode(),
    "wrapped.json": json.dumps({"poems": OBJECTS}).encode(),
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, OBJECTS)).encode(),
    "lines.json": "\n".join(map(json.dumps, OBJECTS)).encode(),
    "from a chat.csv": b"```csv\r\n" + CLEAN + b"```\r\n",
    "from a chat.json": f"```json\n{json.dumps(OBJECTS)}\n```".encode(),
    "from a chat.txt": LABELLED.replace("Title:", "**Title:**")
    .replace("ORIGIN:", "**Origin**:")
    .encode(),
    "bylines.txt": "".join(
        f"{title}\nby {author}\n{gap}Origin: {origin}\n{text}\n\n"
        for (title, author, origin, text), gap in ((KETTLE, ""), (TOASTER, "\n"))
    ).encode(),
    "labels.txt": LABELLED.replace("\n", " \r\n").encode(),
}


@pytest.mark.parametrize("name", SAME_POEMS)
def test_a_file_gives_the_same_poems_however_it_was_saved(name):
    assert read(SAME_POEMS[name], name) == [KETTLE, TOASTER]


def test_a_line_of_verse_that_starts_with_by_is_no_byline():
    text = "The kettle tells the hour\nBy which the milk has all gone sour."
    assert read(f"{text}\nPoet: Ann".encode(), "a.txt", origin="human") == [
        ["", "Ann", "human", text]
    ]


def in_stanzas(text):
    lines = text.split("\n")
    return "\n".join([*lines[:8], "", *(f"   {line}" for line in lines[8:])])


@pytest.mark.parametrize(
    ("text", "title", "author"),
    [
        (f"{verse(1)}\n\n{verse(2)}", "", ""),
        (f"{in_stanzas(verse(1))}\n\n{in_stanzas(verse(2))}", "", ""),
        (f"Tea\n\n{verse(1)}\n\nTea\n\n{in_stanzas(verse(2))}", "Tea", ""),
        (f"Tea\n{verse(1)}\n\nTea\n{verse(2)}", "Tea", ""),
        (f"Tea\nby Ann\n\n{verse(1)}\n* * *\nTea\n\nBy Ann\n\n{verse(2)}\n---", "Tea", "Ann"),
        (f"Tea\n===\n{verse(1)}\n\nTea\n===\n{verse(2)}", "Tea", ""),
        (f"Tea\nPoet: Ann\n{verse(1)}\n\nTea\n\nPoet: Ann\n\n{verse(2)}", "Tea", "Ann"),
        (f"Title: Tea\n{verse(1)}\nPoet: Ann\nTitle: Tea\n{verse(2)}\nPoet: Ann", "Tea", "Ann"),
        (f"## Tea\n*by Ann*\n\n{verse(1)}\n\n**Tea**\n*by Ann*\n\n{verse(2)}", "Tea", "Ann"),
    ],
    ids=["bare", "stanzas", "titles", "no gap", "bylines", "underlines", "mixed", "signed", "chat"],
)
def test_plain_text_is_parted_into_poems(text, title, author):
    expected = [[title, author, "human", verse(number)] for number in (1, 2)]
    assert read(text.encode(), "poems.txt", origin="human") == expected


@pytest.mark.parametrize(
    "text",
    [f"{KETTLE[3]}\n\n{TOASTER[3]}", f"Poet: Ann\n\nTea\n\n{verse(1)}\n\nToast\n\n{verse(2)}"],
    ids=["bare", "labelled once"],
)
def test_blank_lines_that_could_part_stanzas_or_poems_are_not_guessed_at(text):
    [problem] = problems(text.encode(), "poems.txt", origin="human")
    assert problem.startswith("Line 1: Blank lines here could part stanzas or poems")


@pytest.mark.parametrize(
    "line", ["Poet: put the kettle on,", "Source: of steam,", "Lines: in tea,"]
)
def test_a_line_of_verse_that_looks_like_a_label_is_not_taken_out_of_its_poem(line):
    text = f"{KETTLE[3]}\n{line}\n{TOASTER[3]}"
    [problem] = problems(text.encode(), "poems.txt", origin="human")
    assert problem.startswith("Line 3: This looks like a label")


def test_numbers_in_a_sheet_are_read_as_typed():
    data = xlsx_file([*HEADER, "born"], [18, *KETTLE[1:], 1850.0])
    [entry] = plan_import(data, "poems.xlsx").new.values()
    assert (entry.title, entry.born) == ("18", 1850)


def test_what_is_not_read_is_named():
    data = xlsx_file([*HEADER, "Year"], [*KETTLE, 1900], Notes=[["Ask Ann"]])
    assert plan_import(data, "poems.xlsx").ignored == ["“Year”", "“the sheet Notes”"]


def test_each_bad_line_of_json_lines_is_reported():
    data = f'{json.dumps(OBJECTS[0])}\n{{"title": \n\n[1]\n{{"text": "a", "Text": "b"}}'
    assert problems(data.encode(), "poems.jsonl") == [
        "Line 2: It is not valid JSON at column 10 (Expecting value).",
        "Line 4: It must be an object, with title, author, origin and text or lines.",
        "Line 5: It gives the text twice. Keep one.",
    ]


REFUSED = {
    "empty.csv": (b" \n", "holds no poems"),
    "header alone.csv": (csv_file(HEADER), "holds no poems"),
    "no header.csv": (csv_file(KETTLE), "No header"),
    "no header.xlsx": (xlsx_file(KETTLE), "No header"),
    "latin.csv": (CLEAN.decode().encode("cp1252"), r"not UTF-8 text \(see line 2\)"),
    "open quote.csv": (CLEAN + b'a,b,human,"never closed\n', "Row 4 cannot be read"),
    "cut short.xlsx": (xlsx_file(HEADER, KETTLE)[:-99], "damaged"),
    "comma.json": (b'[\n{"text": "a"},\n{]', "Line 3: It is not valid JSON"),
    "deep.json": (b"[" * 100_000, "nested too deeply"),
    "poems.docx": (b"PK", "That kind of file"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_says_why(name):
    data, cause = REFUSED[name]
    with pytest.raises(TransferError, match=cause):
        read_rows(data, name)


def test_the_limits_are_named():
    with pytest.raises(TransferError, match="limit of 20 MB"):
        read_rows(bytes(20 * 1024 * 1024 + 1), "poems.csv")
    assert len(read_rows(b"text\n" + b"a\n" * 50_000, "poems.csv")) == 50_000
    with pytest.raises(TransferError, match="limit of 50,000 poems"):
        read_rows(b"text\n" + b"a\n" * 50_001, "poems.csv")


def with_rows(xml):
    """A workbook with more XML after its last row."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(xlsx_file(HEADER, KETTLE))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", xml + b"</sheetData>"))
    return file.getvalue()


@pytest.mark.parametrize(
    ("xml", "limit"),
    [
        (b" " * 2_000_000, "Unpacked"),
        (b"<row>" + b"<c/>" * 200_001 + b"</row>", "200,000 in one row"),
        (b'<row r="999999999999"><c><v>1</v></c></row>', "1,048,576 rows"),
    ],
    ids=["bytes", "wide row", "far row"],
)
def test_a_small_workbook_cannot_expand_without_limit(xml, limit, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 1_000_000)
    monkeypatch.setattr(workbooks, "MAX_ROWS", 1_000)
    with pytest.raises(TransferError, match=limit):
        read_rows(with_rows(xml), "poems.xlsx")


@given(
    name=st.sampled_from(list(SAME_POEMS)),
    suffix=st.none() | st.sampled_from(SUFFIXES),
    at=st.integers(0, 250),
    junk=st.binary(max_size=4) | st.text(max_size=4).map(str.encode),
)
def test_a_damaged_file_gives_a_plan_or_a_message(name, suffix, at, junk):
    data = SAME_POEMS[name]
    try:
        plan = plan_import(data[:at] + junk + data[at + 1 :], name + (suffix or ""))
    except TransferError as error:
        assert str(error).endswith(".")
    else:
        assert plan.new or plan.problems
