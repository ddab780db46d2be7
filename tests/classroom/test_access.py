import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from quiz.classroom.models import Answer, Room
from quiz.poems.models import Hold, Poem
from tests.classroom.cast import Teacher, words

ADMIN = "/admin/classroom/teacher/"
PASSWORD = {"new_password1": "volta and octave", "new_password2": "volta and octave"}


def link_on(page):
    return re.search(r'value="http://testserver(/teach/welcome/[^"]+)"', page.text)[1]


@pytest.mark.parametrize("page", ["", "projector/", "students/", "report/", "answers.csv"])
def test_a_room_is_its_own_teachers_alone(lesson, ann, admin_client, page):
    path = f"/teach/rooms/{lesson.key}/{page}"
    assert ann.client.get(path).url.startswith("/teach/sign-in/")
    assert Teacher("outsider").client.get(path).status_code == 404
    assert admin_client.get(path).status_code == 404


def test_a_teacher_cannot_reach_into_another_room_from_their_own(lesson, ann):
    lesson.move("open")
    ann.vote("human", reason="mine")
    other = Teacher("outsider").go_live()
    other.post(kind="reason", pks=Answer.objects.get().pk, approval="approved")
    assert other.post(f"students/{ann.student.pk}/", do="remove").status_code == 404
    assert Answer.objects.get().approval == "waiting"
    assert lesson.key not in other.teacher.client.get("/teach/").text


def test_a_student_sees_nothing_of_a_classmates_answer(lesson, ann, ben):
    lesson.move("open")
    ann.vote("human", reason="a secret thought", line=1)
    lesson.move("split", "reveal")
    for page in (ben.get().text, ben.get("rounds/1/").text):
        assert "secret" not in page
        assert ann.student.nickname not in page


def test_staff_invite_a_teacher_by_a_link_that_works_once(admin_client, client):
    link = link_on(admin_client.post(f"{ADMIN}add/", {"username": "new", "is_active": "on"}))
    assert client.get(link).status_code == 200
    assert "Start a live lesson" in words(client.post(link, PASSWORD, follow=True))
    assert client.get("/admin/").status_code == 302
    assert Client().post(link, PASSWORD).status_code == 404


def test_a_reset_cancels_earlier_links_and_signs_other_browsers_out(admin_client, teacher, client):
    reset = {"action": "reset_password", "_selected_action": teacher.user.pk}
    first, second = (link_on(admin_client.post(ADMIN, reset)) for _ in range(2))
    assert client.get(first).status_code == 404
    client.post(second, PASSWORD)
    assert teacher.client.get("/teach/").status_code == 302
    assert Client().login(username="owner", password=PASSWORD["new_password1"])


def test_a_link_never_opens_a_staff_account(admin_client, admin_user, teacher, client):
    reset = {"action": "reset_password", "_selected_action": [teacher.user.pk, admin_user.pk]}
    page = admin_client.post(ADMIN, reset)
    assert page.text.count("/teach/welcome/") == 1
    User.objects.filter(pk=teacher.user.pk).update(is_staff=True)
    assert client.get(link_on(page)).status_code == 404


@pytest.mark.parametrize("listing", [ADMIN, "/admin/auth/user/"])
@pytest.mark.parametrize("in_bulk", [False, True])
def test_deleting_a_teacher_shows_no_student_and_leaves_nothing(
    admin_client, teacher, listing, in_bulk
):
    poem_set = teacher.make_set()
    teacher.client.post(f"/teach/sets/{poem_set.pk}/", {"text": "my own", "origin": "human"})
    nickname = teacher.go_live(poem_set).join().student.nickname
    path = listing if in_bulk else f"{listing}{teacher.user.pk}/delete/"
    form = {"action": "delete_selected", "_selected_action": teacher.user.pk} if in_bulk else {}
    page = admin_client.post(path, form) if in_bulk else admin_client.get(path)
    assert "owner, with any sets" in page.text
    assert nickname not in page.text
    admin_client.post(path, form | {"post": "yes"})
    assert (Room.objects.count(), Hold.objects.count(), Poem.objects.count()) == (0, 0, 4)
