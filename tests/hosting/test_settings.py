import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from quiz import environment
from quiz.hosting.throwaway import Server


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://Quiz.Example.edu/", "https://quiz.example.edu"),
        (" https://quiz.example.edu:443", "https://quiz.example.edu"),
        ("http://room12:8000", "http://room12:8000"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_the_public_address_is_read_as_a_browser_would_send_it(monkeypatch, typed, meant):
    monkeypatch.setenv("QUIZ_PUBLIC_URL", typed)
    assert environment.public_url() == meant


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("QUIZ_PUBLIC_URL", "quiz.example.edu"),
        ("QUIZ_PUBLIC_URL", "https://example.edu/quiz"),
        ("QUIZ_PUBLIC_URL", "https://quiz.universität.example"),
        ("QUIZ_PUBLIC_URL", "http://room_12:8000"),
        ("QUIZ_PUBLIC_URL", "https://quiz.example.edu # live"),
        ("QUIZ_TRUSTED_PROXIES", "proxy.example.edu"),
        ("QUIZ_TRUSTED_PROXIES", "192.0.2.1 192.0.2.2"),
        ("QUIZ_TRUSTED_PROXIES", "192.0.2.1/24"),
        ("QUIZ_WORKERS", "0"),
        ("QUIZ_DEBUG", "yes"),
        ("QUIZ_SECRET_KEY", "hunter2"),
        ("DATABASE_URL", "mysql://quiz:hunter2@localhost/quiz"),
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "postgres://quiz:hunter2@localhost"),
        ("DATABASE_URL", "sqlite://"),
    ],
)
def test_a_bad_setting_is_refused_by_name_in_one_line_with_no_secret(tmp_path, name, value):
    with pytest.raises(RuntimeError, match=rf"\A{name} must .*\n\Z") as refusal:
        Server(tmp_path, {name: value}).manage("check")
    assert "hunter2" not in str(refusal.value)


def test_each_site_makes_its_own_secret_key_and_keeps_it(tmp_path_factory):
    one, other = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("other")
    assert environment.secret_key(one) == environment.secret_key(one)
    assert environment.secret_key(one) != environment.secret_key(other)
    assert (one / "secret-key").stat().st_mode & 0o077 == 0


def test_a_secret_key_that_was_copied_badly_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(environment.BadSetting, match=r"secret-key .*50 characters"):
        environment.secret_key(tmp_path)


def test_the_site_answers_to_a_public_address_in_brackets(tmp_path):
    server = Server(tmp_path, {"QUIZ_PUBLIC_URL": "http://[2001:db8::1]:8000"})
    host = server.python("""
        from django.test import RequestFactory
        print(RequestFactory().get("/", HTTP_HOST="[2001:db8::1]:8000").get_host())
    """)
    assert host == "[2001:db8::1]:8000\n"


def test_a_proxy_is_believed_as_a_socket_of_either_family_names_it(monkeypatch):
    monkeypatch.setenv("QUIZ_TRUSTED_PROXIES", "192.0.2.0/24, ::1")
    trusted = ProxyHeadersMiddleware(None, environment.trusted_proxies()).trusted_hosts
    senders = ["192.0.2.7", "::ffff:192.0.2.7", "::1", "192.0.3.7", "::ffff:192.0.3.7"]
    assert [sender for sender in senders if sender in trusted] == senders[:3]


def test_with_an_https_address_the_deployment_checks_are_clean(tmp_path):
    server = Server(tmp_path, {"QUIZ_PUBLIC_URL": "https://quiz.example.edu"})
    assert "no issues (0 silenced)" in server.manage("check", "--deploy", "--fail-level=WARNING")
