import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import QuerySet

from quiz.common.prepared import prepared


@prepared
def named(username: str) -> QuerySet[User]:
    return User.objects.filter(username=username)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite keeps its plans by itself.")
def test_postgresql_keeps_the_plan_of_a_prepared_query_and_of_no_other(db):
    ada = User.objects.create_user("ada")
    for _ in range(5):
        assert (named("ada"), named("ben")) == ([ada], [])
        assert User.objects.filter(first_name="Ada").count() == 0
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        [kept] = [sql for (sql,) in cursor.fetchall() if "auth_user" in sql]
    assert '"username" = $1' in kept
