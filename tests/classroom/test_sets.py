import pytest

from quiz.classroom import sets
from quiz.classroom.models import PoemSet
from quiz.poems.levels import default_level
from quiz.poems.models import Poem, PoemTally
from tests.classroom.cast import words
from tests.factories import MachinePoemFactory

OWN = {"text": "\r\nthe bus is late\r\n\r\nthe rain is early\r\n", "origin": "human", "maker": "Me"}


def passages(poem_set):
    return list(poem_set.slots.values_list("passage", flat=True))


def change(teacher, poem_set, place, do):
    slot = poem_set.slots.all()[place]
    return teacher.client.post(f"/teach/sets/{poem_set.pk}/poems/{slot.pk}/", {"do": do})


def test_one_button_puts_a_join_code_on_the_projector(teacher, stock):
    MachinePoemFactory.create_batch(8, level=default_level())
    page = teacher.client.post("/teach/start/", {"time_zone": "Asia/Tokyo"}, follow=True)
    room = teacher.user.rooms.get()
    assert room.shown_code in page.text
    assert room.time_zone == "Asia/Tokyo"
    assert {slot.passage.poem.origin for slot in room.poem_set.slots.all()} == {"human", "machine"}


def test_a_set_follows_the_teachers_choices(teacher, stock):
    form = {"level": "press", "length": "couplet", "shelf": "victorian", "rounds": 5}
    teacher.client.post("/teach/sets/new/", form)
    slots = PoemSet.objects.get().slots.all()
    assert [len(slot.passage.lines) for slot in slots] == [2] * 5


def test_too_few_poems_is_said_plainly(teacher, stock):
    form = {"level": "press", "length": "couplet", "shelf": "modern", "rounds": 5}
    assert "not enough poems" in words(teacher.client.post("/teach/sets/new/", form))
    assert not PoemSet.objects.exists()


def test_poems_can_be_reordered_swapped_and_removed(teacher, stock):
    poem_set = teacher.make_set()
    a, b, c, d = passages(poem_set)
    change(teacher, poem_set, 0, "down")
    change(teacher, poem_set, 3, "up")
    assert passages(poem_set) == [b, a, d, c]
    change(teacher, poem_set, 0, "remove")
    change(teacher, poem_set, 0, "swap")
    assert passages(poem_set)[1:] == [d, c]
    assert passages(poem_set)[0] != a
    assert poem_set.slots.first().passage.poem.origin == "machine"


def test_no_vote_waits_while_a_set_is_dealt(teacher, stock, deck_loads):
    MachinePoemFactory.create_batch(8, level=default_level())
    teacher.client.post("/teach/start/")
    poem_set = teacher.make_set()
    teacher.client.post(f"/teach/sets/{poem_set.pk}/change/", {"do": "deal"})
    change(teacher, poem_set, 0, "swap")
    assert len(deck_loads) >= 3
    assert not any(deck_loads)


@pytest.mark.parametrize(("meanwhile", "size"), [("played", 4), ("given that poem", 5)])
def test_a_set_is_checked_again_after_the_deal(teacher, stock, monkeypatch, meanwhile, size):
    poem_set, deal = teacher.make_set(), sets.deal

    def overtaken(*arguments, **options):
        dealt = deal(*arguments, **options)
        if meanwhile == "played":
            PoemSet.objects.update(frozen=True)
        else:
            poem_set.slots.create(position=9, passage=dealt[0])
        return dealt

    monkeypatch.setattr(sets, "deal", overtaken)
    teacher.client.post(f"/teach/sets/{poem_set.pk}/change/", {"do": "deal"})
    assert poem_set.slots.count() == size


def test_a_set_is_frozen_once_played_but_can_be_reused_or_copied(teacher, lesson):
    poem_set = lesson.room.poem_set
    change(teacher, poem_set, 3, "remove")
    lesson.move("open")
    before = passages(poem_set)
    change(teacher, poem_set, 0, "down")
    assert teacher.client.post(f"/teach/sets/{poem_set.pk}/", OWN).status_code == 400
    assert passages(poem_set) == before
    again = teacher.go_live(poem_set)
    again.move("open")
    assert again.room.round_count == lesson.room.round_count == 3
    teacher.client.post(f"/teach/sets/{poem_set.pk}/change/", {"do": "copy"})
    assert passages(PoemSet.objects.get(frozen=False)) == before


def test_a_teachers_own_poem_stays_out_of_the_pool_and_rankings(teacher):
    poem_set = teacher.make_set([])
    teacher.client.post(f"/teach/sets/{poem_set.pk}/", OWN)
    lesson = teacher.go_live(poem_set)
    lesson.move("open")
    ann = lesson.join()
    assert "The bus is late The rain is early." in ann.sees()
    ann.vote("machine")
    assert not Poem.objects.public().exists()
    assert not PoemTally.objects.exists()
    lesson.post("delete/")
    teacher.client.post(f"/teach/sets/{poem_set.pk}/change/", {"do": "delete"})
    assert not Poem.objects.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a line\n" * 21, "limit is 20"),
        ("word " * 30, "Line 1"),
        ("* * *", "no words"),
        ("\0", "Null"),
    ],
)
def test_a_bad_paste_is_refused_by_its_cause(teacher, text, cause):
    page = teacher.client.post(f"/teach/sets/{teacher.make_set().pk}/", OWN | {"text": text})
    assert page.status_code == 400
    assert cause in words(page)


def test_the_worksheet_has_no_answers_and_the_key_has_them_all(teacher):
    poem_set = teacher.make_set()
    sheet = words(teacher.client.get(f"/teach/sets/{poem_set.pk}/worksheet/"))
    key = words(teacher.client.get(f"/teach/sets/{poem_set.pk}/key/"))
    for slot in poem_set.slots.all():
        assert slot.passage.lines[-1] in sheet
    assert (sheet.count("Book of Kettles"), sheet.count("Dissociated")) == (0, 0)
    assert (key.count("Book of Kettles"), key.count("Dissociated")) == (2, 2)
