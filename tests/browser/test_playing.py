"""The quiz in Chromium, on the real sonnets and freshly generated poems."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.weight import FIRST_BYTES, LATER_BYTES, round_weights

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def answer(page, origin):
    page.click(f"[name=guess][value={origin}]")
    page.wait_for_url("**/reveal/")


def play(page, origin="human"):
    for number in range(1, 11):
        expect(page.locator(".progress")).to_contain_text(f"Round {number} of 10")
        answer(page, origin)
        page.click("[rel=next]")
    page.wait_for_url("**/summary/")


def test_staff_find_a_visitors_ten_guesses_in_the_rankings(page, staff_page):
    page.goto("/")
    shown = {"machine": [], "person": []}
    for _ in range(10):
        lines = page.locator(".poem .line").all_inner_texts()
        answer(page, "human")
        shown["machine" if "machine wrote" in page.title() else "person"].append(lines[0])
        page.click("[rel=next]")
    expect(page.locator("h1")).to_have_text(f"You got {len(shown['person'])} of 10")

    for path, origin, wrong in ("/admin/", "machine", "1"), ("/admin/doubted/", "person", "0"):
        staff_page.goto(f"{path}?length=quatrain")
        rows = staff_page.locator("tr[data-poem]")
        expect(rows).to_have_count(len(shown[origin]))
        for first_line in shown[origin]:
            row = rows.filter(has_text=first_line)
            expect(row.locator(".guesses")).to_have_text("1")
            expect(row.locator(".wrong-count")).to_have_text(wrong)


def test_a_game_works_on_a_phone_without_javascript(new_page):
    page = new_page(java_script_enabled=False, **PHONE)
    page.goto("/")
    for button in page.locator("[name=guess]").all():
        box = button.bounding_box()
        assert box["y"] + box["height"] <= 640
        assert box["x"] + box["width"] <= 360
    line = page.locator(".poem .line").nth(1)
    text = line.inner_text()
    line.tap()
    answer(page, "machine")
    expect(page.locator(".poem .marked")).to_contain_text(text)
    page.goto("/")
    play(page)
    expect(page.locator(".contents li")).to_have_count(10)


def test_a_round_can_be_played_by_keyboard_alone(page, site):
    page.goto("/")
    for key in "Tab", "Enter", "Tab", "ArrowDown", "Enter":
        page.keyboard.press(key)
    expect(page.locator("[name=line][value='1']")).to_be_checked()
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    page.wait_for_url("**/reveal/")
    page.keyboard.press("n")
    expect(page).to_have_title("Round 2 · Human or Machine?")
    page.wait_for_load_state()
    page.keyboard.press("h")
    page.wait_for_url("**/reveal/")
    stored = site.python("""
        import json
        from quiz.play.models import Guess
        print(json.dumps(list(Guess.objects.order_by("pk").values_list("answer", "marked_line"))))
    """)
    assert json.loads(stored) == [["machine", 1], ["human", None]]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible_and_fits_a_phone(new_page, axe, scheme):
    page = new_page(color_scheme=scheme, **PHONE)

    def check():
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    for path in "/new/", "/about/", "/round/lost/", "/kiosk/", "/":
        page.goto(path)
        check()
    revealed = set()
    for _ in range(10):
        page.locator(".poem .line").first.click()
        answer(page, "human")
        if page.title() not in revealed:
            revealed.add(page.title())
            check()
        page.click("[rel=next]")
    page.wait_for_url("**/summary/")
    check()
    page.click(".contents a")
    page.click("text=Report a problem")
    page.wait_for_url("**/report/")
    check()


def test_a_round_is_light(page):
    first, *later = round_weights(page, "/?mode=endless")
    assert first < FIRST_BYTES
    assert max(later) < LATER_BYTES


def test_an_x_rays_note_opens_clear_of_the_next_button(new_page):
    page = new_page(viewport={"width": 360, "height": 480}, has_touch=True)
    page.goto("/?mode=endless")
    answer(page, "human")
    while "machine wrote" not in page.title():
        page.click("[rel=next]")
        answer(page, "human")
    page.wait_for_load_state()
    page.locator(".xray-pieces .line").nth(1).locator("label.join").first.tap()
    note = page.locator(".why:visible").bounding_box()
    assert note["y"] >= 0
    assert note["y"] + note["height"] <= page.locator("[rel=next]").bounding_box()["y"]


def test_the_votes_on_a_long_poem_are_clear_of_the_next_button(new_page):
    page = new_page(**PHONE)
    page.goto("/?length=sonnet")
    answer(page, "human")
    page.wait_for_load_state()
    votes = page.locator(".votes").bounding_box()
    assert votes["y"] + votes["height"] <= page.locator(".at-hand").bounding_box()["y"]
