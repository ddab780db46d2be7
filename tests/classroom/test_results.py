import io
from collections import Counter

import openpyxl
import pytest

from quiz.classroom.models import Answer, Device, Student
from quiz.classroom.rooms import expire_next_room
from quiz.play import tallies
from quiz.play.models import Guess
from quiz.poems.models import Poem
from tests.classroom.cast import words
from tests.factories import MachinePoemFactory, make_guess


def play_two_rounds(lesson, ann, ben):
    lesson.move("open")
    ann.vote("human", cue="feeling", reason="=1+1", line=0)
    ben.vote("human", cue="feeling")
    lesson.move("reveal", "open")
    ann.vote("human", cue="metre")
    ben.vote("machine", cue="feeling")
    lesson.move("reveal", "finish")


def test_the_closing_screen_has_chance_the_best_fooler_and_the_cues(lesson, ann, ben):
    play_two_rounds(lesson, ann, ben)
    page = lesson.projector()
    assert "This class25% 1 of 4" in page
    assert "A coin50%" in page
    assert "Too few other players" in page
    assert "2 of 2 said human. It was a machine" in page
    assert "Metre100% 1 of 1Feeling0% 0 of 3" in page.replace(" Feeling", "Feeling")
    assert "You got 1 of 2" in ann.sees()


def test_other_players_do_not_include_the_class_itself(lesson, ann, ben):
    play_two_rounds(lesson, ann, ben)
    poem = lesson.room.rounds.first().passage.poem
    for number in range(20):
        make_guess(poem, "machine" if number < 15 else "human")
    assert "Other players75%" in lesson.projector()


def test_with_few_guesses_on_its_poems_a_class_meets_others_who_faced_its_machine(lesson, ann, ben):
    play_two_rounds(lesson, ann, ben)
    poem = MachinePoemFactory()
    for number in range(19):
        make_guess(poem, "machine" if number < 15 else "human")
    assert "Too few other players" in lesson.projector()
    make_guess(poem, "human")
    assert "Other players75%" in lesson.projector()
    assert "the same machine, on other poems" in lesson.projector()


def test_an_export_in_mid_round_is_marked_unfinished(lesson, ann, ben):
    lesson.move("open")
    ann.vote("human")
    rows = {row["Nickname"]: row for row in lesson.export("students")}
    assert rows[ann.student.nickname]["Round 1 (unfinished)"] == "0"
    assert rows[ben.student.nickname]["Round 1 (unfinished)"] == ""
    assert rows[ben.student.nickname]["Right"] == ""
    assert {row["Room status"] for row in rows.values()} == {"unfinished"}
    assert lesson.export("answers")[0]["Round status"] == "unfinished"
    assert "Unfinished" in words(lesson.get("report/"))


def test_a_lesson_that_finished_early_is_finished(lesson, ann):
    lesson.move("contest", "resume", "open", "reveal")
    assert lesson.export("students")[0]["Room status"] == "unfinished"
    for move in ("finish", "rules", "contest"):
        lesson.move(move)
        assert lesson.export("students")[0]["Room status"] == "finished"


def test_exports_keep_accents_and_run_no_formula(lesson, ann, ben):
    Student.objects.filter(pk=ann.student.pk).update(name="Zoë")
    play_two_rounds(lesson, ann, ben)
    assert b"".join(lesson.get("answers.csv").streaming_content).startswith(b"\xef\xbb\xbf")
    first = lesson.export("answers")[0]
    assert (first["Name"], first["Reason"], first["Marked line"]) == ("Zoë", "'=1+1", "1")
    book = openpyxl.load_workbook(io.BytesIO(b"".join(lesson.get("results.xlsx"))))
    assert book.sheetnames == ["By student", "By answer"]
    cells = {cell.value: cell.data_type for row in book["By answer"] for cell in row}
    assert (cells["=1+1"], cells["Zoë"]) == ("s", "s")


def test_deleting_a_room_leaves_only_anonymous_counts(lesson, ann, ben):
    play_two_rounds(lesson, ann, ben)
    lesson.post("delete/")
    assert (Student.objects.count(), Answer.objects.count()) == (0, 0)
    assert Guess.objects.counted().count() == 4
    assert not Poem.objects.held().exists()
    assert ann.get().status_code == 404


def test_names_and_free_text_expire_on_the_stated_day(lesson, ann, ben):
    lesson.post("students/", names="Zoë")
    play_two_rounds(lesson, ann, ben)
    ann.post("rule/", rule="It drifts")
    lesson.age(days=89)
    assert f"{lesson.room.expires_at:%B %Y, %H:%M}" in words(lesson.get("report/"))
    assert not expire_next_room()
    lesson.age(days=90)
    assert expire_next_room()
    assert set(Student.objects.values_list("name", "code", "rule", "player")) == {
        ("", None, "", "")
    }
    assert set(Answer.objects.values_list("reason", flat=True)) == {""}
    assert not Device.objects.exists()
    assert "This class25% 1 of 4" in words(lesson.get("report/"))


@pytest.mark.parametrize("end", ["expiry", "deletion"])
def test_a_room_that_ends_keeps_no_browsers_id_and_moves_no_figure(lesson, ann, ben, end):
    play_two_rounds(lesson, ann, ben)
    browsers = [ann.student.player, ben.student.player]
    solo = make_guess(MachinePoemFactory(), "human", player=browsers[0])
    lesson.age(days=90)
    marks = lesson.export("students")
    if end == "expiry":
        expire_next_room()
        assert lesson.export("students") == marks
    else:
        lesson.post("delete/")
    assert list(Guess.objects.filter(player__in=browsers)) == [solo]
    in_class = Guess.objects.counted().filter(setting="class").values_list("player", flat=True)
    assert list(Counter(in_class).values()) == [2, 2]
    assert tallies.count_wrong() == 0
