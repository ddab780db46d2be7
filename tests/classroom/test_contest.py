import dataclasses

import pytest

import generator
from quiz.classroom.models import Entry, Round
from quiz.lab.entries import sign_entry
from quiz.play.models import Guess
from quiz.poems.models import Poem
from tests.classroom.cast import words


def lab_poem(seed):
    return generator.compose("press", seed=seed, poet="shakespeare")


def enter(lesson, pupil, seed, approval="approved"):
    pupil.post("entry/", entry=sign_entry(lab_poem(seed)))
    entry = Entry.objects.get(student=pupil.student)
    lesson.post(kind="entry", pks=entry.pk, approval=approval)
    return entry


@pytest.fixture
def forging(lesson, stock):
    lesson.move("contest")


def test_the_forger_who_fooled_most_classmates_wins(lesson, ann, ben, forging):
    cy = lesson.join()
    best, _ = enter(lesson, ann, 1), enter(lesson, ben, 2)
    enter(lesson, cy, 3, "hidden")
    lesson.move("judge")
    rounds = Round.objects.filter(in_contest=True)
    assert rounds.filter(passage__poem__origin="machine").count() == 2
    assert rounds.filter(passage__poem__origin="human").count() >= 2
    fooler = str(rounds.get(passage=best.passage).number)
    for pupil in (ann, ben, cy):
        while ballot := pupil.ballot():
            assert pupil.get(f"rounds/{ballot['round']}/").status_code == 404
            pupil.vote("human" if ballot["round"] == fooler else "machine")
    assert "3 of 3 finished" in lesson.projector()
    lesson.move("podium")
    assert f"{ann.student.nickname} wins" in lesson.projector()
    assert "You fooled 2 of 2" in ann.sees()
    assert "You fooled 0 of 2" in ben.sees()
    assert not Guess.objects.counted().exists()
    lesson.move("resume", "open")
    assert "Round 1 of 4" in ann.sees()


def test_no_vote_waits_while_the_real_passages_are_dealt(lesson, ann, forging, deck_loads):
    enter(lesson, ann, 1)
    lesson.move("judge")
    assert deck_loads == [False]


def test_nobody_can_vote_on_their_own_entry(lesson, ann, forging):
    entry = enter(lesson, ann, 1)
    lesson.move("judge")
    assert (
        ann.vote("human", round=Round.objects.get(passage=entry.passage).number).status_code == 409
    )
    assert not Guess.objects.exists()


def test_an_entry_keeps_its_record_and_stays_within_the_room(lesson, ann, forging):
    poem = enter(lesson, ann, 1).passage.poem
    assert poem.lines == list(lab_poem(1).lines[:4])
    assert {run["line"] for run in poem.record} == {0, 1, 2, 3}
    assert poem not in Poem.objects.public()
    lesson.move("judge")
    lesson.post("delete/")
    assert not Poem.objects.filter(pk=poem.pk).exists()


def test_a_new_entry_replaces_the_old_and_needs_approval_again(lesson, ann, forging):
    enter(lesson, ann, 1)
    ann.post("entry/", entry=sign_entry(lab_poem(2)))
    assert Entry.objects.get().approval == "waiting"
    assert Poem.objects.filter(provenance="private").count() == 1
    assert "Approve at least one" in words(lesson.post(move="judge", scene=lesson.room.scene))


def test_only_a_poem_that_the_lab_made_can_be_entered(lesson, ann, forging):
    ann.post("entry/", entry="x" + sign_entry(lab_poem(1)))
    assert "Make it again in the lab" in ann.sees()
    short = dataclasses.replace(lab_poem(1), lines=lab_poem(1).lines[:2])
    ann.post("entry/", entry=sign_entry(short))
    assert "needs 4 lines" in ann.sees()
    assert not Entry.objects.exists()


def test_an_entry_that_copies_a_real_line_is_refused(lesson, ann, forging):
    made = lab_poem(1)
    copied = dataclasses.replace(made, lines=(made.runs[0].source, *made.lines[1:]))
    ann.post("entry/", entry=sign_entry(copied))
    assert "copies a whole real line" in ann.sees()


def test_two_students_cannot_enter_the_same_lines(lesson, ann, ben, forging):
    enter(lesson, ann, 1)
    ben.post("entry/", entry=sign_entry(lab_poem(1)))
    assert "A classmate has entered those very lines" in ben.sees()
    assert Entry.objects.get().student == ann.student


def test_approving_all_leaves_out_an_entry_that_came_since(lesson, ann, ben, forging):
    read = [enter(lesson, pupil, seed, "waiting").pk for seed, pupil in enumerate([ann, ben])]
    pks = " ".join(map(str, read))
    assert f'name="pks" value="{pks}"' in lesson.get().text
    ben.post("entry/", entry=sign_entry(lab_poem(3)))
    lesson.post(kind="entry", pks=pks, approval="approved")
    assert Entry.objects.get(approval="approved").student == ann.student


def test_no_entry_is_taken_outside_a_contest(lesson, ann):
    ann.post("entry/", entry=sign_entry(lab_poem(1)))
    assert "not taking entries" in ann.sees()
