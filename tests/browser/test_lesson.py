"""A live lesson in Chromium."""

import csv

import pytest
from playwright.sync_api import expect

from generator.passages import LENGTHS
from tests.browser.classes import (
    PHONE,
    go_live,
    join,
    key,
    make_set,
    nickname,
    open_desk,
    press,
    shows,
    sign_in,
    tab_to,
    vote,
)

OTHER = {"human": "machine", "machine": "human"}

# What is cut off, by the screen's edge or by a pane that hides its overflow.
CUT_OFF = """() => [...document.querySelectorAll(
    ".line, h1, .code, .bottom :is(button, a), .turnout, .said, .bars dt, .why, .xray-key, .by"
)].filter((element) => {
    if (!element.checkVisibility()) return false;
    const box = element.getBoundingClientRect();
    return [document.documentElement, element.closest(".fit")].some((frame) => {
        const edge = frame === document.documentElement
            ? new DOMRect(0, 0, innerWidth, innerHeight) : frame?.getBoundingClientRect();
        return edge && (box.top < edge.top - 1 || box.bottom > edge.bottom + 1
            || box.left < edge.left - 1 || box.right > edge.right + 1);
    });
}).map((element) => element.textContent)"""

# The lines of verse that run under the x-ray's notes.
COVERED = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility());
    const edge = Math.min(...shown(".why, .xray-key").map((e) => e.getBoundingClientRect().left));
    return shown(".line")
        .filter((line) => line.getBoundingClientRect().left + line.scrollWidth > edge)
        .map((line) => line.textContent);
}"""


def test_a_whole_lesson_with_a_reload_a_latecomer_and_a_blocked_stream(new_page, site, axe):
    projector = sign_in(new_page, site)
    first, second = make_set(projector, rounds=2)
    code = go_live(projector)
    desk = open_desk(new_page, projector)
    reloader, blocked = join(new_page(**PHONE), code), new_page(**PHONE)
    blocked.route("**/events/**", lambda route: route.abort())
    join(blocked, code)
    shows(projector, "2 here")
    shows(projector, nickname(blocked))
    for page in (projector, desk, reloader):
        axe(page)

    key(projector, "Space")
    shows(reloader, "Round 1 of 2")
    assert (
        reloader.locator(".line").all_inner_texts() == projector.locator(".line").all_inner_texts()
    )
    axe(reloader)
    vote(reloader, first, line=1, cue="Sense", reason="<b>It</b> wanders")
    shows(projector, "1 of 2 answered")
    expect(projector.locator("meter")).to_have_count(0)
    axe(projector)
    reloader.reload()
    shows(reloader, f"You said {first}")
    vote(blocked, OTHER[first], line=1, cue="Rhyme", reason="Something rude")
    shows(projector, "2 of 2 answered")

    press(desk, "Show the split")
    shows(projector, "1 marked it as human1 marked it as machine", ".heat-4")
    expect(projector.locator(".said")).to_have_count(0)
    desk.locator("li", has_text="wanders").get_by_role("button", name="Approve").click()
    expect(projector.locator(".said q")).to_have_text(["<b>It</b> wanders"])
    expect(projector.locator("main")).not_to_contain_text("wrote this")
    for page in (projector, desk, reloader):
        axe(page)

    key(projector, "v")
    for phone in (reloader, blocked):
        shows(phone, "Vote again")
        vote(phone, first)
    key(projector, "PageDown")
    shows(projector, "1 moved to human" if first == "human" else "and 1 to machine")
    key(projector, "ArrowRight")
    shows(projector, "2 of 2 got it right, and 1 of 2 before the discussion")
    for phone in (reloader, blocked):
        shows(phone, f"Right. You said {first}")
    for page in (projector, reloader):
        axe(page)

    press(desk, "Next round")
    late = join(new_page(**PHONE), code)
    for phone, answer in (reloader, second), (blocked, OTHER[second]), (late, OTHER[second]):
        shows(phone, "Round 2 of 2")
        vote(phone, answer, cue="Metre")
    shows(projector, "3 of 3 answered")
    key(projector, "r")
    shows(projector, "1 of 3 got it right")
    key(projector, "Space")
    shows(projector, "This class40% 2 of 5")
    shows(projector, f"2 of 3 said {OTHER[second]}")
    for phone, score in (reloader, "2 of 2"), (blocked, "1 of 2"), (late, "0 of 1"):
        shows(phone, f"You got {score}")
    for page in (projector, late):
        axe(page)

    late.get_by_label("One last question").fill("=1+1")
    key(projector, "Space")
    late.wait_for_selector("[data-scene^=rules]")
    press(late, "Send my rule")
    press(desk, "Approve")
    shows(projector, "=1+1", ".wall")
    axe(projector)
    key(projector, "Space")
    shows(blocked, "The lesson has ended")

    desk.get_by_role("link", name="Read the report").click()
    axe(desk)
    with desk.expect_download() as download:
        desk.get_by_role("link", name="CSV by student").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert {row["Nickname"]: (row["Round 1"], row["Round 2"]) for row in rows} == {
        nickname(reloader): ("1", "1"),
        nickname(blocked): ("1", "0"),
        nickname(late): ("", "0"),
    }


def test_a_student_votes_by_keyboard_and_keeps_a_draft_while_the_room_changes(new_page, site):
    projector = sign_in(new_page, site)
    press(projector, "Start a live lesson")
    student = join(new_page(), projector.locator("#join-code").inner_text().lower())
    desk = open_desk(new_page, projector)
    key(projector, "Space")
    tab_to(student, "[name=line]")
    student.keyboard.press("ArrowDown")
    tab_to(student, "[name=cue]")
    student.keyboard.press("Space")
    tab_to(student, "[name=reason]")
    student.keyboard.type("Half a")
    desk.get_by_role("link", name="Settings").click()
    desk.get_by_label("Time for each vote").select_option("5 minutes")
    press(desk, "Save")
    shows(student, "left", "[role=timer]")
    student.keyboard.type(" thought\n")
    tab_to(student, "[value=machine]")
    student.keyboard.press("Enter")
    shows(student, "You said machine")
    shows(desk, "Half a thought")
    key(projector, "Space")
    expect(projector.locator(".heat .line").nth(1)).to_contain_text("1 marked it as machine")
    shows(projector, "Sense 1 for machine")


def test_a_vote_outlasts_a_restart_and_a_phone_that_slept_catches_up(new_page, site):
    projector = sign_in(new_page, site)
    first, _ = make_set(projector, rounds=2)
    phone = join(new_page(**PHONE), go_live(projector))
    key(projector, "Space")
    shows(phone, "Round 1 of 2")
    site.stop()
    phone.click(f"[name=guess][value={first}]")
    shows(phone, "Not saved yet")
    site.start()
    shows(phone, "Your vote is in")
    shows(projector, "1 of 1 answered")

    def set_hidden(hidden):
        phone.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    set_hidden(True)
    key(projector, "r")
    shows(projector, "wrote this")
    key(projector, "Space")
    shows(projector, "Round 2 of 2")
    shows(phone, "Round 1 of 2")
    set_hidden(False)
    shows(phone, "Round 2 of 2")
    shows(phone, "Score 1 of 1")


def test_a_lesson_works_without_javascript(new_page, site):
    projector = sign_in(new_page, site, java_script_enabled=False)
    [origin] = make_set(projector, rounds=1)
    phone = join(new_page(java_script_enabled=False, **PHONE), go_live(projector))
    press(projector, "Start")
    shows(projector, "Round 1 of 1")
    phone.click("[rel=next]")
    vote(phone, origin)
    press(projector, "Reveal")
    shows(projector, "1 of 1 got it right")


def test_a_desk_on_a_large_screen_covers_what_is_unapproved(new_page, site):
    projector = sign_in(new_page, site)
    make_set(projector, rounds=1)
    phone = join(new_page(**PHONE), go_live(projector))
    key(projector, "Space")
    vote(phone, "human", reason="Something rude")
    projector.goto(projector.url.removesuffix("projector/"))
    shows(projector, "Something rude")
    expect(projector.get_by_text("Something rude")).to_be_hidden()
    projector.get_by_label("not on the projector").check()
    expect(projector.get_by_text("Something rude")).to_be_visible()


@pytest.mark.parametrize(
    ("length", "enlarged"), [("quatrain", "no"), ("sonnet", "zoom"), ("sonnet", "text")]
)
def test_the_poem_the_code_and_the_controls_fit_the_projector(new_page, site, length, enlarged):
    count = LENGTHS[length]
    # Zoomed to 125%, a screen of 1280x720 has this many of the page's pixels.
    zoomed = {"viewport": {"width": 1024, "height": 576}, "device_scale_factor": 1.25}
    projector = sign_in(new_page, site, **zoomed if enlarged == "zoom" else {})
    if enlarged == "text":
        settings = projector.context.new_cdp_session(projector)
        settings.send("Page.setFontSizes", {"fontSizes": {"standard": 20}})
    origins = make_set(projector, rounds=3, length=length)
    phone = join(new_page(**PHONE), go_live(projector))
    desk = open_desk(new_page, projector)
    assert projector.evaluate(CUT_OFF) == []

    def fits(heading):
        shows(projector, heading)
        lines = projector.locator(".line:visible")
        expect(lines).to_have_count(count)
        expect(projector.locator(".code")).to_be_visible()
        assert projector.evaluate(CUT_OFF) == []
        assert projector.evaluate(COVERED) == []
        size = "line => parseFloat(getComputedStyle(line).fontSize) * devicePixelRatio"
        assert lines.first.evaluate(size) >= 18

    for origin in origins:
        key(projector, "Space")
        fits("Who wrote these lines?")
        vote(phone, origin, line=count - 1, cue="Word choice", reason="wordy " * 33)
        press(desk, "Approve")
        key(projector, "Space")
        fits("wordy")
        key(projector, "Space")
        fits("wrote this")
        if origin == "machine":
            for piece in ("label.run", "label.join"):
                projector.locator(piece).last.click()
                expect(projector.locator(".why:visible")).to_have_count(1)
                fits("wrote this")
                note = projector.locator(".why:visible")
                assert note.evaluate("note => note.scrollHeight - note.clientHeight") <= 1
        projector.get_by_text("Beat and rhyme").click()
        fits("wrote this")
