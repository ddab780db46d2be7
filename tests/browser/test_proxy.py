"""A lesson over HTTPS, behind a real nginx that runs the configuration in docs/hosting.md."""

import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from postgres import free_port
from tests.browser.classes import PHONE, go_live, join, key, make_set, shows, sign_in, vote
from tests.hosting.visiting import eventually

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
SELF_SIGN = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
# A stream of the test's own, since the page would hide a buffered one by polling.
LISTEN = """() => new Promise((open) => {
    const stream = new EventSource(document.getElementById("live").dataset.events);
    window.pushed = "";
    stream.onmessage = (event) => open(window.pushed += JSON.parse(event.data).html ?? "");
})"""

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


def configuration(folder, *, port, plain, upstream):
    [site] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    for documented, tried in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "quiz.example.edu": "localhost",
        "/etc/ssl/quiz": str(folder),
    }.items():
        assert documented in site
        site = site.replace(documented, tried)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    alone = "daemon off; master_process off; pid nginx.pid;"
    return f"{alone} events {{}} http {{ access_log off; {scratch}\n{site} }}"


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def plain_port():
    return free_port()


@pytest.fixture
def site(new_site, tmp_path, plain_port):
    port = free_port()
    server = new_site(QUIZ_PUBLIC_URL=f"https://localhost:{port}")
    keys = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([*SELF_SIGN.split(), *keys], cwd=tmp_path, check=True, capture_output=True)
    ports = {"port": port, "plain": plain_port, "upstream": server.port}
    (tmp_path / "nginx.conf").write_text(configuration(tmp_path, **ports))
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            eventually(lambda: listening(port))
            yield server
        finally:
            nginx.terminate()
    assert "ERROR" not in server.output


def test_a_lesson_runs_behind_nginx_with_secure_cookies_and_live_streams(
    new_page, site, plain_port
):
    public = site.env["QUIZ_PUBLIC_URL"]
    https = {"base_url": public, "ignore_https_errors": True}
    projector = sign_in(new_page, site, **https)
    [origin] = make_set(projector, rounds=1)
    code = go_live(projector)
    shows(projector, public.removeprefix("https://"))
    phone = join(new_page(**PHONE, **https), code)
    phone.evaluate(LISTEN)
    key(projector, "Space")
    eventually(lambda: 'name="guess"' in phone.evaluate("window.pushed"))
    vote(phone, origin)
    shows(projector, "1 of 1 answered")

    cookies = {cookie["name"]: cookie["secure"] for cookie in projector.context.cookies()}
    assert cookies == {"player": True, "csrftoken": True, "sessionid": True}
    assert "max-age" in phone.goto("/").headers["strict-transport-security"]
    phone.click("[name=guess][value=human]")
    shows(phone, "wrote this")
    # The projector gives the address with no scheme.
    typed = phone.request.get(f"http://127.0.0.1:{plain_port}/join/", max_redirects=0)
    assert (typed.status, typed.headers["location"]) == (301, f"{public}/join/")
