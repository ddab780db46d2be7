import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from quiz.classroom.forms.rooms import HomeworkForm
from quiz.classroom.models import Student
from quiz.classroom.rooms import expire_next_room
from quiz.play.models import Guess
from tests.classroom.cast import words


def test_answers_stay_hidden_until_it_closes(teacher):
    homework = teacher.set_homework()
    ann = homework.join()
    for _ in range(4):
        ann.vote("human")
    assert "All handed in" in ann.sees()
    assert "Score" not in ann.sees()
    assert ann.get("rounds/1/").status_code == 404
    assert "1 of 1 finished" in words(homework.get())
    homework.age(days=0)
    assert "You got 2 of 4" in ann.sees()
    assert "Wrong. A machine wrote this" in words(ann.get("rounds/1/"))


def test_the_teacher_may_show_each_answer_after_its_vote(teacher):
    ann = teacher.set_homework(answers_at_once="on").join()
    assert ann.vote("machine").url.endswith("/rounds/1/")
    assert "Right. A machine wrote this" in words(ann.get("rounds/1/"))
    assert ann.get("rounds/2/").status_code == 404


def test_a_private_code_resumes_on_another_device(teacher):
    homework = teacher.set_homework()
    phone = homework.join()
    phone.vote("human")
    assert phone.student.shown_code in phone.sees()
    laptop = homework.join(phone.student.shown_code)
    assert laptop.ballot()["round"] == "2"
    laptop.vote("human")
    assert phone.ballot()["round"] == "3"


def test_the_deadline_is_in_the_teachers_time_zone(teacher):
    homework = teacher.set_homework(time_zone="Asia/Tokyo")
    assert homework.room.closes_at.astimezone(UTC).time() == time(9)
    assert "18:00 JST" in homework.join().sees()


def test_nothing_is_taken_after_the_deadline(teacher):
    homework = teacher.set_homework()
    ann = homework.join()
    homework.age(days=0)
    assert ann.vote("human", round=1).status_code == 409
    assert not Guess.objects.exists()


def test_votes_after_reopening_stay_out_of_the_sites_figures(teacher):
    homework = teacher.set_homework()
    ann = homework.join()
    homework.age(days=1)
    later = timezone.now().date() + timedelta(days=3)
    homework.post("settings/", date=later, time="18:00", time_zone="UTC")
    ann.vote("machine")
    assert not Guess.objects.get().counts


@pytest.mark.parametrize("days", [0, 1, 400])
def test_a_closed_homework_can_be_renamed_and_stays_closed(teacher, days):
    homework = teacher.set_homework(time_zone="Asia/Tokyo")
    homework.age(days)
    expire_next_room()
    closed = homework.room.closes_at
    shown = dict(re.findall(r'name="(date|time)" value="(.*?)"', homework.get("settings/").text))
    homework.post("settings/", name="9B", time_zone="Asia/Tokyo", **shown)
    assert (homework.room.name, homework.room.closes_at) == ("9B", closed)


def test_a_code_first_used_after_the_deadline_shows_the_answers_but_is_no_attendance(teacher):
    homework = teacher.set_homework()
    homework.post("students/", names="Ann\nBen")
    homework.age(days=1)
    ann, ben = (homework.join(student.code) for student in Student.objects.order_by("pk"))
    assert "A machine wrote this" in words(ann.get("rounds/1/"))
    assert {row["Attendance"] for row in homework.export("students")} == {"did not join"}
    later = timezone.now().date() + timedelta(days=3)
    homework.post("settings/", date=later, time="18:00", time_zone="UTC")
    ann.vote("machine")
    ben.vote("human")
    marks = [
        (row["Attendance"], row["Round 1 (unfinished)"]) for row in homework.export("students")
    ]
    assert marks == [("joined", "1"), ("joined", "0")]


@pytest.mark.parametrize(("days", "cause"), [(-2, "already passed"), (400, "next year")])
def test_a_deadline_out_of_reach_is_refused(days, cause):
    day = timezone.now().date() + timedelta(days=days)
    assert cause in str(HomeworkForm({"date": day, "time": "9:00", "time_zone": "UTC"}).errors)


def test_a_time_that_the_clocks_skip_or_repeat_is_refused():
    london = ZoneInfo("Europe/London")
    days = (timezone.now().date() + timedelta(days=n) for n in range(2, 360))
    moments = (datetime.combine(day, time(1, 30), london) for day in days)
    unclear = next(m for m in moments if m.utcoffset() != m.replace(fold=1).utcoffset())
    form = HomeworkForm({"date": unclear.date(), "time": "1:30", "time_zone": london.key})
    assert "clocks change" in str(form.errors)
