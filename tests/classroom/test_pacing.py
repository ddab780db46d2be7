import re
from datetime import timedelta

import pytest
from django.utils import timezone

from quiz.classroom.models import Answer, Room
from quiz.classroom.screens import shared_screen
from quiz.play.models import Guess
from quiz.poems.models import Poem, PoemTally
from tests.classroom.cast import words


def test_a_second_tap_is_one_answer(lesson, ann):
    lesson.move("open")
    ballot = ann.ballot()
    ann.vote("human", **ballot)
    ann.vote("machine", **ballot)
    assert [answer.guess.answer for answer in Answer.objects.all()] == ["human"]
    assert "Your vote is in" in ann.sees()


def test_going_back_and_sending_again_shows_the_current_round(lesson, ann):
    lesson.move("open")
    ballot = ann.ballot()
    ann.vote("human", **ballot)
    lesson.move("reveal", "open")
    assert ann.vote("machine", **ballot).status_code == 302
    assert Guess.objects.count() == 1
    assert ann.ballot()["round"] == "2"


def test_a_phone_that_slept_wakes_on_the_current_round_with_its_score(lesson, ann):
    lesson.move("open")
    ann.vote("machine")
    lesson.move("reveal", "open", "reveal", "open")
    assert "Round 3 of 4" in ann.sees()
    assert "Score 1 of 1" in ann.sees()


def test_while_votes_come_in_the_projector_shows_turnout_and_no_tally(lesson, ann, ben):
    lesson.move("open")
    ann.vote("human", line=1, cue="rhyme")
    page = lesson.projector()
    assert "1 of 2 answered" in page
    assert "%" not in page
    assert "Rhyme" not in page


@pytest.mark.parametrize("origin", ["human", "machine"])
def test_no_screen_gives_the_answer_before_the_reveal(teacher, origin):
    lesson = teacher.go_live(teacher.make_set([origin]))
    ann = lesson.join()
    poem = lesson.room.poem_set.slots.get().passage.poem
    tells = ["wrote this", "Score", "xray-switch", "Dissociated", "Book of Kettles", "Poet "]
    for move in ["open", "split", "revote", "split"]:
        lesson.move(move)
        if ann.ballot():
            ann.vote(poem.origin)
        for page in (ann.get().text, lesson.get("projector/").text, shared_screen(lesson.room)):
            assert [tell for tell in tells if tell in page] == []
        assert ann.get("rounds/1/").status_code == 404
    lesson.move("reveal")
    assert f"A {'person' if origin == 'human' else 'machine'} wrote this" in lesson.projector()
    assert "Right. You said" in ann.sees()
    assert "xray-switch" in ann.get("rounds/1/").text


def test_the_split_shows_marked_lines_cues_and_how_votes_moved(lesson, ann, ben):
    lesson.move("open")
    ann.vote("human", line=2, cue="feeling")
    ben.vote("machine", line=2, cue="grammar")
    lesson.move("split")
    assert "Human50% 1 of 2" in lesson.projector()
    assert "Grammar 1 for machine" in lesson.projector()
    assert lesson.get("projector/").text.count("heat-4") == 1
    lesson.move("revote")
    ann.vote("machine")
    lesson.move("split")
    assert "Machine100% 2 of 2" in lesson.projector()
    assert "0 moved to human, and 1 to machine" in lesson.projector()


@pytest.mark.parametrize(("line", "said"), [(2, ["3"]), (0, [])])
def test_no_line_is_called_the_most_marked_in_a_tie(lesson, ann, ben, line, said):
    lesson.move("open")
    ann.vote("human", line=2)
    ben.vote("human", line=line)
    lesson.move("reveal")
    assert re.findall(r"marked line (\d) most", lesson.projector()) == said


def test_only_first_votes_before_the_split_enter_the_fool_rates(lesson, ann, ben):
    lesson.move("open")
    ann.vote("human")
    ballot = ben.ballot()
    lesson.move("split")
    late = ben.vote("human", **ballot)
    assert (late.status_code, "Voting had closed" in words(late)) == (409, True)
    lesson.move("revote")
    ann.vote("machine")
    ben.vote("human")
    assert list(PoemTally.objects.values_list("guesses", "wrong")) == [(1, 1)]
    assert Guess.objects.counted().get().setting == "class"


def test_a_teacher_trying_their_own_room_is_not_counted(lesson, teacher):
    lesson.move("open")
    lesson.join(client=teacher.client).vote("human")
    assert Guess.objects.get().uncounted == "preview"


def test_a_round_opened_too_early_can_be_reset(lesson, ann):
    lesson.move("open")
    ann.vote("human")
    lesson.move("reset")
    assert not Guess.objects.exists()
    assert not PoemTally.objects.exists()
    assert "kettle" not in ann.sees()
    lesson.move("open")
    ann.vote("machine")
    assert Guess.objects.counted().get().answer == "machine"


def test_votes_after_resetting_a_round_whose_split_was_shown_do_not_count(lesson, ann):
    lesson.move("open", "split", "reset", "open")
    ann.vote("machine")
    assert not Guess.objects.get().counts


def test_a_double_click_by_the_teacher_makes_one_move(lesson):
    lesson.move("open", "split", "revote")
    lesson.post(move="reveal", scene="split-1")
    assert lesson.room.phase == "revote"


def test_a_round_that_is_not_open_takes_no_vote(lesson, ann):
    lesson.move("open")
    assert ann.vote("human", round=2).status_code == 409
    assert ann.vote("human", round=1, attempt=2).status_code == 409
    assert not Guess.objects.exists()


@pytest.mark.parametrize(
    "fault",
    [{"line": 4}, {"line": 10**30}, {"cue": "luck"}, {"reason": "\0"}, {"reason": "x" * 201}],
)
def test_a_malformed_vote_is_refused_whole(lesson, ann, fault):
    lesson.move("open")
    assert ann.vote("human", **fault).status_code in (400, 409)
    assert not Guess.objects.exists()


def test_there_is_no_timer_unless_the_teacher_sets_one(lesson, ann, ben):
    lesson.move("open")
    assert "seconds left" not in ann.sees()
    lesson.post("settings/", timer_seconds=30)
    assert "seconds left" in ann.sees()
    Room.objects.update(vote_ends_at=timezone.now() - timedelta(seconds=10))
    assert ann.vote("human").status_code == 409
    lesson.post("settings/", timer_seconds=0)
    assert ann.vote("human").status_code == 302


def test_nothing_a_student_typed_is_projected_unapproved_and_it_stays_text(lesson, ann):
    lesson.move("open")
    ann.vote("human", reason="<b>so rude</b>")
    lesson.move("split")
    assert "rude" not in lesson.projector()
    lesson.post(kind="reason", pks=Answer.objects.get().pk, approval="approved")
    for page in ("projector/", "", "report/"):
        assert "&lt;b&gt;so rude&lt;/b&gt;" in lesson.get(page).text
    lesson.post(kind="reason", pks=Answer.objects.get().pk, approval="hidden")
    assert "rude" not in lesson.projector()


@pytest.mark.parametrize(("kind", "room_for"), [("reason", 3), ("rule", 8)])
def test_what_was_approved_last_is_projected_and_the_desk_says_what_made_way(
    lesson, kind, room_for
):
    pupils = [lesson.join() for _ in range(room_for + 1)]
    lesson.move("open")
    for number, pupil in enumerate(pupils):
        pupil.vote("human", reason=f"thought{number}")
    lesson.move(*["split"] if kind == "reason" else ["reveal", "finish", "rules"])
    for number, pupil in enumerate(pupils):
        pupil.post("rule/", rule=f"thought{number}")
    sent = [p.student.answers.get() if kind == "reason" else p.student for p in pupils]
    for offer in [*sent[1:], sent[0]]:
        lesson.post(kind=kind, pks=offer.pk, approval="approved")
    assert re.findall(r"thought(\d)", lesson.projector()) == [*"2345678"[: room_for - 1], "0"]
    assert re.findall(r"thought(\d)[^·\d]*· no longer on", words(lesson.get())) == ["1"]
    lesson.post(kind=kind, pks=sent[1].pk, approval="approved")
    assert "thought1" in lesson.projector()


def test_an_approved_rule_cannot_be_swapped_for_another(lesson, ann):
    lesson.move("open", "reveal", "finish", "rules")
    ann.post("rule/", rule="It drifts")
    assert "drifts" not in lesson.projector()
    lesson.post(kind="rule", pks=ann.student.pk, approval="approved")
    ann.post("rule/", rule="Something rude")
    assert "It drifts" in lesson.projector()


def test_an_open_rooms_poems_stay_out_of_solo_play(lesson):
    assert not Poem.objects.dealable().exists()
    lesson.move("open", "reveal", "finish", "rules", "end")
    assert Poem.objects.dealable().count() == 4


def test_asking_again_costs_nothing_until_the_room_changes(lesson, ann):
    stamp = ann.get().context["stamp"]
    assert ann.get(f"?seen={stamp}").status_code == 204
    lesson.move("open")
    assert ann.get(f"?seen={stamp}").status_code == 200
