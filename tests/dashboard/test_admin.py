from itertools import product

import pytest

from quiz.dashboard import bursts
from quiz.dashboard.admin import lists
from quiz.dashboard.models import Batch
from quiz.play.models import Guess
from quiz.poems.models import Poem, Report
from tests.dashboard.helpers import csv_rows, sheets
from tests.factories import MachinePoemFactory, PoemFactory, PoetFactory, make_guess

POEMS, POETS, GUESSES = "/admin/poems/poem/", "/admin/poems/poet/", "/admin/play/guess/"
REPORTS = ["", "doubted/", "charts/", "review/", "reports/", "bursts/", "data/"]
PAGES = [*(f"/admin/{page}" for page in REPORTS), POEMS, POETS, GUESSES]


def results(client, url):
    return client.get(url).context["cl"].result_list


@pytest.mark.parametrize("words", ["ada larkspur", "Lamp’s  END", "lamp's end", "Evening"])
def test_poems_and_their_guesses_are_found_by_poet_phrase_or_title(reader, words):
    poet = PoetFactory(name="Ada Larkspur")
    poem = PoemFactory(poet=poet, title="Evening", text="At the lamp's end\n" * 13 + "So.")
    guess = make_guess(poem)
    make_guess(MachinePoemFactory())
    assert results(reader, f"{POEMS}?q={words}") == [poem]
    assert results(reader, f"{GUESSES}?q={words}") == [guess]


@pytest.mark.parametrize(
    ("stored", "typed"), [*product(["—", "—\N{HAIR SPACE}"], repeat=2), (" — ", " — ")]
)
def test_a_line_with_a_dash_is_found_whether_typed_or_copied_from_a_page(reader, stored, typed):
    poem = PoemFactory(text=f"The lamp's end{stored}and so\n" * 14)
    assert results(reader, f"{POEMS}?q=lamp’s end{typed}and") == [poem]


@pytest.mark.parametrize(
    "path", ["auth/user", "auth/group", "classroom/teacher", "poems/poem", "play/guess"]
)
def test_a_list_is_named_for_what_it_holds(admin_client, path):
    page = admin_client.get(f"/admin/{path}/")
    name = page.context["opts"].verbose_name_plural.capitalize()
    assert f"<title>{name} ·" in page.text
    assert f"<h1>{name}</h1>" in page.text


def test_lists_are_filtered_and_export_what_matches(reader):
    modern, machine = PoemFactory(shelf="modern"), MachinePoemFactory()
    PoemFactory()
    known, plain = make_guess(modern, knew=True), make_guess(machine)
    assert results(reader, f"{POETS}?shelf=modern") == [modern.poet]
    assert results(reader, f"{POETS}?q={modern.poet.name}") == [modern.poet]
    assert results(reader, f"{POEMS}?poet={modern.poet_id}") == [modern]
    assert results(reader, f"{GUESSES}?poem={machine.pk}") == [plain]
    assert results(reader, f"{POEMS}?level__exact=press") == [machine]
    assert results(reader, f"{GUESSES}?counting=known") == [known]
    assert results(reader, f"{GUESSES}?q={plain.player}") == [plain]
    exported = csv_rows(reader.get(f"{POEMS}?shelf__exact=modern&export=csv"))
    assert [row["text"] for row in exported] == [modern.text]


def test_select_all_reaches_only_what_is_listed(curator, monkeypatch):
    monkeypatch.setattr(lists, "LISTED", 2)
    oldest, *newer = PoemFactory.create_batch(3)
    assert "Only the first 2 matches" in curator.get(POEMS).text
    form = {"action": "retire", "select_across": "1", "index": "0", "_selected_action": newer[0].pk}
    curator.post(POEMS, form)
    assert Poem.objects.dealable().get() == oldest


@pytest.mark.parametrize("url", PAGES)
def test_a_private_poem_is_on_no_page_and_in_no_export(admin_client, url):
    for factory in (PoemFactory, MachinePoemFactory):
        poem = factory(provenance="private", status="review", text="A secret line\n" * 14)
        guess = make_guess(poem)
        Report.objects.create(poem=poem, passage=guess.passage, player="p", reason="other")
    assert "A secret line" not in admin_client.get(url).text
    assert "A secret line" not in str(sheets(admin_client.get(f"{url}?export=xlsx")))
    assert b"A secret line" not in admin_client.get(f"{url}?export=csv").getvalue()


def test_a_private_poem_cannot_be_reached_by_its_number(admin_client):
    poem = PoemFactory(provenance="private")
    guess = make_guess(poem)
    assert admin_client.get(f"/admin/poem/{poem.pk}/").status_code == 404
    assert admin_client.get(f"{POEMS}{poem.pk}/change/").status_code == 302
    assert admin_client.get(f"{GUESSES}{guess.pk}/change/").status_code == 302
    for file in ("guesses", "passages"):
        assert csv_rows(admin_client.get(f"/admin/data/{file}.csv")) == []


def test_read_only_staff_see_everything_and_change_nothing(reader):
    poem = PoemFactory()
    guess = make_guess(poem)
    burst = bursts.exclude_chosen(guess_ids=[guess.pk])
    report = Report.objects.create(poem=poem, passage=guess.passage, player="p", reason="other")
    for url in [*PAGES, f"/admin/poem/{poem.pk}/", f"{GUESSES}{guess.pk}/change/"]:
        page = reader.get(url)
        assert page.status_code == 200
        assert '<button class="small" name=' not in page.text
    attempts = {
        f"/admin/poem/{poem.pk}/curate/": {"action": "retire"},
        f"{POEMS}{poem.pk}/change/": {"text": "Other"},
        f"/admin/bursts/{burst.pk}/": {"verdict": "kept"},
        f"/admin/reports/{poem.pk}/close/{report.pk}/": {},
        "/admin/review/order/": {"level": "press", "count": 1},
    }
    assert {reader.post(url, form).status_code for url, form in attempts.items()} == {403}
    reader.post(POEMS, {"action": "retire", "index": "0", "_selected_action": poem.pk})
    assert Poem.objects.dealable().exists()
    assert not Batch.objects.exists()


def test_not_even_a_superuser_can_delete_a_poem_or_edit_a_guess(admin_client):
    guess = make_guess(PoemFactory())
    for url in (f"{POEMS}{guess.poem_id}/delete/", f"{GUESSES}{guess.pk}/delete/"):
        assert admin_client.post(url, {"post": "yes"}).status_code == 403
    assert (
        admin_client.post(f"{GUESSES}{guess.pk}/change/", {"answer": "machine"}).status_code == 403
    )
    assert Guess.objects.get().answer == "human"


@pytest.mark.parametrize("query", ["p=99", "poem=x", f"poem={10**30}", f"bursts={10**30}"])
def test_a_bad_filter_on_a_list_is_no_crash(reader, query):
    make_guess(PoemFactory())
    assert reader.get(f"{GUESSES}?{query}", follow=True).status_code == 200
