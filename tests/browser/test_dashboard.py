"""Staff use the dashboard in a real browser."""

import csv

import openpyxl
import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}


@pytest.fixture
def played(site):
    """Guesses on two generated poems and a real one. Returns the number of the bigram's."""
    return int(
        site.python("""
        from quiz.common.db import writing
        from quiz.dashboard.bursts import note_burst
        from quiz.play.guesses import record_guess
        from quiz.poems.models import Passage, Poem, Report

        passages = Passage.objects.filter(length="quatrain", poem__in=Poem.objects.dealable())
        with writing():
            for level, said_human in (("press", 20), ("", 15), ("bigram", 12)):
                passage = passages.filter(poem__level=level).first()
                guesses = [
                    record_guess(
                        player=f"player-{n}", game=f"game-{level}", round_number=1, passage=passage,
                        level=level or "press", answer="human" if n < said_human else "machine",
                        marked_line=n % 3, cue="sense",
                    )
                    for n in range(24)
                ]
        note_burst(kind="poem", guess_ids=[it.pk for it in guesses[:4]], poem_id=passage.poem_id)
        Report.objects.create(poem=passage.poem, passage=passage, player="p", reason="other")
        print(passage.poem_id)
        """)
    )


def export(page, kind, folder):
    with page.expect_download() as download:
        page.get_by_role("link", name=kind, exact=True).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_staff_filter_open_retire_and_export(played, staff_page, tmp_path):
    page, rows = staff_page, staff_page.locator("tr[data-poem]")
    page.reload()
    expect(rows).to_have_count(2)
    page.get_by_label("Level").select_option("bigram")
    page.get_by_role("button", name="Filter").click()
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("50% (31–69)")
    filtered = page.url
    assert "level=bigram" in filtered

    rows.get_by_role("link").click()
    expect(page.get_by_role("heading", name="How it was made")).to_be_visible()
    expect(page.get_by_text("fooled in 12 of 24")).to_be_visible()
    page.get_by_role("button", name="Retire").click()
    expect(page.locator("#status")).to_have_text("Retired by staff")

    page.goto(filtered)
    with export(page, "CSV", tmp_path).open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["poem"], row["status"], row["fooled_guesses"]) == (str(played), "retired", "24")
    sheet = openpyxl.load_workbook(export(page, "XLSX", tmp_path))["ranking"]
    assert list(sheet.values)[1][:6] == (1, played, "quatrain", 12, 24, 0.5)


def test_a_batch_appears_by_itself_and_a_featured_poem_reaches_the_hall(staff_page, page):
    staff_page.get_by_role("link", name="Review").click()
    staff_page.get_by_label("Level").select_option("press")
    staff_page.get_by_label("Poems").fill("2")
    staff_page.get_by_role("button", name="Generate a batch").click()
    cards = staff_page.locator("[data-poem]")
    expect(cards).to_have_count(2, timeout=60_000)
    poem, line = cards.first.get_attribute("data-poem"), cards.locator(".line").first.inner_text()
    cards.first.get_by_role("button", name="Put in play").click()
    expect(cards).to_have_count(1)
    staff_page.goto(f"/admin/poem/{poem}/")
    staff_page.get_by_role("button", name="Feature").click()
    expect(staff_page.get_by_role("button", name="Stop featuring")).to_be_visible()
    page.goto("/hall/")
    expect(page.locator(".exhibit")).to_contain_text(line)


def test_a_phone_shows_the_ranking_first_and_the_filters_on_request(played, staff_page):
    page, rows = staff_page, staff_page.locator("tr[data-poem]")
    page.set_viewport_size({"width": 360, "height": 640})
    page.reload()
    expect(rows.first.get_by_role("link")).to_be_in_viewport(ratio=1)
    page.get_by_text("Filters: quatrain").click()
    page.get_by_label("Level").select_option("bigram")
    page.get_by_role("button", name="Filter").click()
    expect(page.get_by_text("Filters: quatrain, bigram")).to_be_visible()
    expect(rows).to_have_count(1)


def test_every_report_fits_a_phone_and_passes_axe(played, staff_page, axe):
    staff_page.set_viewport_size(PHONE)
    reports = ["", "charts/", f"poem/{played}/", "review/", "reports/", "bursts/", "data/"]
    for number, path in enumerate([*(f"/admin/{report}" for report in reports), "/hall/"]):
        staff_page.emulate_media(color_scheme="dark" if number % 2 else "light")
        staff_page.goto(path)
        assert staff_page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
        axe(staff_page)
