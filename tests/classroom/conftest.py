import pytest
from django.db import connection

from quiz.poems import dealing
from tests.classroom.cast import Teacher
from tests.factories import MachinePoemFactory, PoemFactory


@pytest.fixture
def teacher(db):
    return Teacher()


@pytest.fixture
def lesson(teacher):
    """A live room whose poems are, in order: machine, human, machine, human."""
    return teacher.go_live()


@pytest.fixture
def ann(lesson):
    return lesson.join()


@pytest.fixture
def ben(lesson):
    return lesson.join()


@pytest.fixture
def stock(db):
    """Poems to deal from."""
    PoemFactory.create_batch(12)
    MachinePoemFactory.create_batch(12)


@pytest.fixture
def deck_loads(db, monkeypatch):
    """For each deck that is loaded, whether a transaction held up other writers meanwhile."""
    locked, load, depth = [], dealing.load_deck, len(connection.atomic_blocks)

    def watched(**options):
        locked.append(len(connection.atomic_blocks) > depth)
        return load(**options)

    monkeypatch.setattr(dealing, "load_deck", watched)
    return locked
