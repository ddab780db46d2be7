import pytest
from django.http import HttpResponse

from quiz.common import identity


def visit(rf, cookie=None, view=lambda request: None, status=200):
    request = rf.get("/")
    if cookie is not None:
        request.COOKIES[identity.COOKIE] = cookie

    def respond(request):
        view(request)
        return HttpResponse(status=status)

    sent = identity.middleware(respond)(request).cookies.get(identity.COOKIE)
    return request.player, sent


def test_a_returning_browser_is_the_same_player_and_gets_no_new_cookie(rf):
    player, cookie = visit(rf)
    assert cookie["httponly"]
    assert visit(rf, cookie.value) == (player, None)


@pytest.mark.parametrize("cookie", ["", "alice", "alice.00", "é.é", "." * 5000])
def test_a_cookie_that_the_site_did_not_sign_starts_a_new_player(rf, cookie):
    player, sent = visit(rf, cookie)
    assert len(player) == 22
    assert identity.player_from_cookie(sent.value) == player


def test_forgetting_starts_a_clean_identity(rf):
    before, cookie = visit(rf)
    after, sent = visit(rf, cookie.value, identity.forget)
    assert identity.player_from_cookie(sent.value) == after != before


@pytest.mark.parametrize("status", [403, 404])
def test_a_refused_form_from_another_site_does_not_replace_the_identity(rf, status):
    assert visit(rf, status=status)[1] is None
