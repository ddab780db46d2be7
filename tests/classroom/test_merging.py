"""A private code, typed on a device that already has a nickname in the room."""

import pytest

from quiz.classroom.models import Entry, Student
from quiz.play import tallies
from quiz.play.models import Guess
from tests.classroom.cast import words
from tests.classroom.test_contest import enter
from tests.factories import make_guess


@pytest.fixture
def code(lesson, ann):
    """Ada's code, from a class list that was pasted after `ann` had joined."""
    lesson.post("students/", names="Ada\nBo")
    return Student.objects.get(name="Ada").code


def claim(pupil, code, *, same):
    also = pupil.student.nickname if same else ""
    pupil.client.post("/join/", {"code": code, "also": also})


def answers(lesson):
    return [(a["Name"], a["Removed"], a["Round"], a["Answer"]) for a in lesson.export("answers")]


def test_the_student_is_asked_and_nothing_changes_until_they_say(lesson, ann, code):
    before = ann.student
    assert "Use my code" in words(ann.client.get(f"/join/{lesson.key}/"))
    for path in ("/join/", f"/join/{lesson.key}/"):
        assert f"Were you {before.nickname}?" in words(ann.client.post(path, {"code": code}))
    assert list(Student.objects.present()) == [ann.student] == [before]


def test_their_own_earlier_seat_comes_with_them(lesson, ann, code):
    tablet = lesson.join(ann.student.code)
    lesson.move("open")
    ann.vote("human")
    claim(ann, code, same=True)
    ann.vote("machine", round=1)
    assert "1 of 1 answered" in lesson.projector()
    assert answers(lesson) == [("Ada", "0", "1", "human")]
    assert Guess.objects.count() == 1
    assert tablet.student.name == "Ada"
    assert [row["Name"] for row in lesson.export("students")] == ["Ada", "Bo"]


def test_a_classmates_earlier_seat_keeps_its_answers(lesson, ann, code):
    lesson.move("open")
    ann.vote("human")
    claim(ann, code, same=False)
    ann.vote("machine")
    assert answers(lesson) == [("", "0", "1", "human"), ("Ada", "0", "1", "machine")]
    assert Guess.objects.counted().count() == 2


def test_a_seat_with_a_name_is_never_merged(lesson, code):
    bo = lesson.join(Student.objects.get(name="Bo").code)
    claim(bo, code, same=True)
    assert Student.objects.present().exclude(name="").count() == 2


def test_two_votes_in_one_round_count_once_and_neither_is_lost(lesson, ann, code):
    laptop = lesson.join(code)
    lesson.move("open")
    ann.vote("human")
    laptop.vote("machine")
    lesson.move("reveal", "open")
    ann.vote("human")
    claim(ann, code, same=True)
    laptop.vote("machine", round=2)
    assert answers(lesson) == [
        ("", "1", "1", "human"),
        ("Ada", "0", "1", "machine"),
        ("Ada", "0", "2", "human"),
    ]
    assert "1 of 1 answered" in lesson.projector()
    assert (Guess.objects.counted().count(), tallies.count_wrong()) == (2, 0)


def test_the_next_student_at_that_computer_has_a_vote_of_their_own(lesson, ann, code):
    laptop = lesson.join(code)
    make_guess(lesson.room.poem_set.slots.first().passage.poem, player=laptop.student.player)
    lesson.move("open")
    ann.vote("human")
    claim(ann, code, same=True)
    lesson.join(Student.objects.get(name="Bo").code, ann.client).vote("machine")
    assert answers(lesson) == [("Ada", "0", "1", "human"), ("Bo", "0", "1", "machine")]
    assert tallies.count_wrong() == 0


def test_a_rule_and_a_contest_entry_come_too(lesson, ann, code):
    lesson.move("open", "reveal", "finish")
    ann.post("rule/", rule="It drifts")
    lesson.move("contest")
    enter(lesson, ann, 1)
    claim(ann, code, same=True)
    forger = Entry.objects.get().student
    assert (forger.name, forger.rule) == ("Ada", "It drifts")
