import pytest

from generator.errors import GeneratorError
from quiz.dashboard import batches
from quiz.dashboard.models import Batch
from quiz.play.models import Guess
from quiz.poems.models import Poem, Report
from quiz.poems.pool import compose_poem
from tests.dashboard.helpers import csv_rows, guess_many, listed, sheets
from tests.factories import MachinePoemFactory, PoemFactory, make_guess, passage_of, verse

RUDE = verse(1).replace("kettle", "niggard", 1)


def act(client, poem, action):
    page = client.post(f"/admin/poem/{poem.pk}/curate/", {"action": action}, follow=True)
    poem.refresh_from_db()
    return page


def report(poem, player="someone", note=""):
    return Report.objects.create(
        poem=poem, passage=passage_of(poem), player=player, reason="damaged", note=note
    )


def test_retiring_stops_the_dealing_and_keeps_every_guess(curator):
    poem = MachinePoemFactory()
    guess_many(poem, human=3)
    assert "Retired. <span" in act(curator, poem, "retire").text
    assert not Poem.objects.dealable().exists()
    assert Guess.objects.counted().count() == 3
    assert listed(curator.get("/admin/")) == [poem.pk]
    act(curator, poem, "restore")
    assert Poem.objects.dealable().get() == poem


def test_only_letting_it_in_gets_a_poem_past_the_screen(curator):
    poem = PoemFactory(text=RUDE, status="screened")
    for action in ("feature", "approve", "retire", "restore"):
        page = act(curator, poem, action)
    assert (poem.status, poem.featured) == ("screened", False)
    assert "objects to: niggard" in page.text
    act(curator, poem, "admit")
    assert Poem.objects.dealable().get() == poem


@pytest.mark.parametrize(
    ("status", "action"), [("review", "approve"), ("retired", "restore"), ("screened", "admit")]
)
def test_no_action_deals_a_markov_poem_that_came_without_its_record(curator, status, action):
    poem = MachinePoemFactory(provenance="imported", status=status)
    act(curator, poem, action)
    assert poem.status == "rested"


def test_a_persons_poem_can_wait_for_review_too(curator):
    poem = PoemFactory(provenance="imported", status="review")
    assert listed(curator.get("/admin/review/")) == [poem.pk]


def test_a_poems_page_has_its_passages_marked_lines_and_cues(reader):
    poem = MachinePoemFactory(seed=4242)
    second = poem.passages.get(length="quatrain", start=4)
    guess_many(poem, human=8, machine=2, passage=second, marked_line=1, cue="rhyme")
    make_guess(poem, passage=second, marked_line=1, cue="rhyme", knew=True)
    page = reader.get(f"/admin/poem/{poem.pk}/").text
    assert "fooled in 8 of 10" in page
    assert "<dd>4242</dd>" in page
    book = sheets(reader.get(f"/admin/poem/{poem.pk}/?export=xlsx"))
    assert [row[2:] for row in book["lines"][1:] if row[4]] == [(6, poem.lines[5], 8, 2)]
    assert book["cues"][1][:4] == ("Rhyme", 8, 10, 0.8)


def test_a_batch_is_made_in_the_background_and_dealt_only_once_approved(curator):
    order = {"level": "press", "shelf": "romantic", "count": 3}
    assert "0 of 3 press poems" in curator.post("/admin/review/order/", order, follow=True).text
    assert not Poem.objects.exists()
    while batches.fill_batches():
        pass
    assert len(listed(curator.get("/admin/review/"))) == 3
    assert not Poem.objects.dealable().exists()
    poem = Poem.objects.first()
    assert "xray" in act(curator, poem, "approve").text
    assert Poem.objects.dealable().get().shelf == "romantic"


def test_a_batch_that_fails_keeps_its_poems_and_says_why(curator, monkeypatch):
    made = [compose_poem(level="press", shelf="modern")]

    def one_then_fail(**_):
        if not made:
            raise GeneratorError("Nothing rhymes.")
        return made.pop()

    monkeypatch.setattr(batches, "compose_poem", one_then_fail)
    batches.order_batch(level="press", shelf="", count=3)
    assert [batches.fill_batches(), batches.fill_batches()] == [True, False]
    assert "stopped at 1 of 3 press poems. Nothing rhymes." in curator.get("/admin/review/").text


def test_orders_stop_when_too_many_poems_are_waiting(curator):
    order = {"level": "press", "count": 50}
    *_, refusal = [curator.post("/admin/review/order/", order, follow=True) for _ in range(5)]
    assert Batch.objects.count() == 4
    assert "At most 200 poems" in refusal.text
    # The page's links and its script ask for its own address again.
    assert curator.get(refusal.request["PATH_INFO"]).status_code == 200


def test_reports_queue_with_the_most_reported_first_and_stay_text(curator):
    once, twice = PoemFactory.create_batch(2)
    report(once, note="=1+1 <b>")
    report(twice)
    report(twice, "another")
    page = curator.get("/admin/reports/")
    assert listed(page) == [twice.pk, once.pk]
    assert "=1+1 &lt;b&gt;" in page.text
    assert csv_rows(curator.get("/admin/reports/?export=csv"))[0]["note"] == "'=1+1 <b>"
    act(curator, twice, "retire")
    assert listed(curator.get("/admin/reports/")) == [once.pk]


def test_closing_reports_spares_one_that_came_after_the_page_was_read(curator):
    poem = PoemFactory()
    seen, unseen = report(poem), report(poem, "another")
    curator.post(f"/admin/reports/{poem.pk}/close/{seen.pk}/")
    assert Report.objects.get(resolved_at=None) == unseen


@pytest.mark.parametrize(
    ("text", "status"), [(verse(1).replace("song", "tune"), "live"), (RUDE, "screened")]
)
def test_an_edit_is_screened_and_cut_again_while_guesses_keep_their_text(curator, text, status):
    poem = PoemFactory(text=verse(1))
    guess = make_guess(poem)
    form = {"poet": poem.poet_id, "text": text.replace("\n", " \r\n\r\n")}
    curator.post(f"/admin/poems/poem/{poem.pk}/change/", form)
    poem.refresh_from_db()
    assert (poem.text, poem.status) == (text, status)
    assert passage_of(poem).lines[0] == poem.lines[0]
    assert Guess.objects.get().passage.text == guess.passage.text


@pytest.mark.parametrize(
    ("edit", "cause"), [({"maker": ""}, "is required"), ({"title": "a\x07"}, "control character")]
)
def test_an_edit_cannot_leave_what_an_import_would_refuse(curator, edit, cause):
    poem = MachinePoemFactory(provenance="imported", level="guest", maker="A model")
    form = {"maker": poem.maker, "text": poem.text} | edit
    assert cause in curator.post(f"/admin/poems/poem/{poem.pk}/change/", form).text
    assert Poem.objects.values_list("maker", "title").get() == ("A model", "")


def test_a_browsers_line_endings_are_not_logged_as_an_edit(curator):
    poem = PoemFactory(source="", shelf="")
    form = {"title": "Tea", "poet": poem.poet_id, "text": poem.text.replace("\n", "\r\n")}
    page = curator.post(f"/admin/poems/poem/{poem.pk}/change/", form, follow=True)
    assert "Changed Title. <span" in page.text


def test_a_generated_poems_text_cannot_be_edited(curator):
    poem = MachinePoemFactory()
    curator.post(f"/admin/poems/poem/{poem.pk}/change/", {"title": "Kettles", "text": "Other"})
    assert Poem.objects.values_list("title", "text").get() == ("Kettles", poem.text)
