"""What students send at the same moment."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from quiz.classroom.errors import Refused
from quiz.classroom.models import Answer
from quiz.classroom.voting import cast_vote, give_rule
from quiz.common.db import writing
from quiz.play import tallies
from quiz.play.models import Guess


@pytest.mark.django_db(transaction=True)
def test_a_refused_vote_costs_those_that_came_with_it_nothing(lesson, ann, ben):
    cat = lesson.join()
    lesson.move("open")
    votes = [(ann.student, 1), (ann.student, 1), (ben.student, 2), (cat.student, 1)]
    ready = threading.Barrier(len(votes) + 1)

    def send(student, number):
        ready.wait(10)
        try:
            cast_vote(student=student, number=number, attempt=1, answer="human")
        finally:
            connection.close()

    with ThreadPoolExecutor(len(votes)) as threads, writing():
        sent = [threads.submit(send, *vote) for vote in votes]
        ready.wait(10)
        time.sleep(0.1)  # They queue behind this write, and so share the next.
    assert [isinstance(vote.exception(), Refused) for vote in sent] == [False, False, True, False]
    voters = Answer.objects.order_by("student").values_list("student", flat=True)
    assert list(voters) == [ann.student.pk, cat.student.pk]
    assert (Guess.objects.count(), tallies.count_wrong()) == (2, 0)


def test_of_two_rules_sent_together_the_first_stays_and_is_shown(lesson, ann):
    lesson.move("open", "reveal", "finish", "rules")
    on_phone, on_laptop = ann.student, ann.student
    give_rule(student=on_phone, rule="It drifts.")
    give_rule(student=on_laptop, rule="It repeats.")
    assert {on_phone.rule, on_laptop.rule, ann.student.rule} == {"It drifts."}
