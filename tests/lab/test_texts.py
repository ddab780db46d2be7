import os
import time
from contextlib import suppress

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from generator import Corpus, GeneratorError
from quiz.common.throttle import Throttle
from quiz.lab import texts, workshop
from quiz.lab.experiments import sources
from quiz.lab.views import text as views
from quiz.lab.xray import beats
from tests.lab.reading import STORY, poem_in, text_of

pytestmark = pytest.mark.django_db
POEM = "/lab/make/?poet=yours&memory=1&seed=2"


def paste(client, text=STORY):
    return client.post("/lab/text/", {"text": text}, follow=True)


def upload(client, data):
    return client.post("/lab/text/", {"file": SimpleUploadedFile("a.txt", data)}, follow=True)


def test_a_text_works_on_pages_two_to_five(client):
    assert "It has 32 words" in text_of(paste(client))
    assert "Your own text 32 words" in text_of(client.get("/lab/words/?poet=yours"))
    assert "cat 2 of 7" in text_of(client.get("/lab/next/?poet=yours&word=THE"))
    assert len(client.get("/lab/machine/?poet=yours&roll=1").context["result"]["line"].steps) == 1
    assert len(poem_in(client.get(POEM))) == 8


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + STORY,
        STORY.replace("\n", "\r\n\r\n"),
        "".join(f'"{line}"\n' for line in STORY.splitlines()),
        STORY.replace("'", "’"),
    ],
)
def test_a_file_gives_the_same_poem_however_it_was_saved(client, saved):
    paste(client)
    clean = poem_in(client.get(POEM))
    assert upload(client, saved.encode()).status_code == 200
    assert poem_in(client.get(POEM)) == clean


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "at least 20 words, and this has 0"),
        (b"three little words", "at least 20 words, and this has 3"),
        (STORY.encode("utf-16"), "not UTF-8"),
        (b"word " * (2**20 + 1), "over the limit of 5 MB"),
    ],
    ids=["empty", "short", "utf-16", "large"],
)
def test_a_bad_file_names_the_cause_and_the_last_text_stays(client, data, cause):
    paste(client)
    response = upload(client, data)
    assert response.status_code == 400
    assert cause in text_of(response)
    assert "It has 32 words" in text_of(client.get("/lab/text/"))


def test_a_refused_paste_comes_back(client):
    assert "three &lt;little&gt; words</textarea>" in paste(client, "three <little> words").text


def test_a_text_with_no_rhymes_says_so(client):
    paste(client, "orange silver purple month " * 10)
    assert "rhyme" in client.get(f"{POEM}&rhyme=on").context["problem"]


def test_a_new_text_replaces_the_old_one(client, tmp_path):
    paste(client)
    client.get(POEM)
    paste(client, STORY.replace("the", "thy").replace("The", "Thy"))
    assert "the" not in " ".join(poem_in(client.get(POEM))).lower().split()
    assert len(list((tmp_path / "lab").iterdir())) == 1


def test_nobody_else_can_use_a_text(client):
    paste(client)
    assert "private" in client.get(POEM)["Cache-Control"]
    assert Client().get(POEM).status_code == 400
    assert "kettle" not in Client().get("/lab/text/").text


def test_a_poem_from_ones_own_text_cannot_enter_a_contest(client):
    paste(client)
    assert client.get(POEM).context["result"]["entry"] is None


def test_a_text_can_be_deleted(client, tmp_path):
    paste(client)
    client.post("/lab/text/forget/")
    assert client.get(POEM).status_code == 400
    assert list((tmp_path / "lab").iterdir()) == []


def test_a_text_expires_and_a_newer_one_stays(client, tmp_path):
    paste(client)
    (old,) = (tmp_path / "lab").iterdir()
    os.utime(old, (0, time.time() - texts.KEPT_HOURS * 3600 - 1))
    paste(neighbour := Client())
    assert client.get(POEM).status_code == 400
    texts.delete_expired()
    assert not old.exists()
    assert neighbour.get(POEM).status_code == 200


@pytest.mark.parametrize("limit", ["MOST_TEXTS", "MOST_BYTES_IN_ALL"])
def test_a_full_lab_takes_replacements_but_no_newcomers(client, monkeypatch, limit):
    monkeypatch.setattr(texts, limit, 1)
    paste(client)
    assert "no room for more texts" in paste(Client()).text
    assert paste(client).status_code == 200


def test_uploads_are_throttled(client, monkeypatch):
    monkeypatch.setattr(views, "UPLOADS", Throttle("test", limit=1, seconds=60))
    paste(client)
    assert "Too many texts" in paste(client).text


def test_an_upload_that_outlasts_its_request_is_picked_up(client, monkeypatch):
    with monkeypatch.context() as hurry:
        hurry.setattr(workshop, "LONG_WAIT_SECONDS", 0)
        assert paste(client).status_code == 202
    assert "It has 32 words" in text_of(client.get("/lab/text/"))


def test_an_upload_that_another_process_finished_is_no_error(tmp_path):
    sources.prepare(sources.File(tmp_path / "gone.upload", 0), tmp_path / "gone.npz")
    assert list(tmp_path.iterdir()) == []


def test_a_text_that_is_deleted_while_it_is_read_stays_deleted(tmp_path, monkeypatch):
    (upload := tmp_path / "mine.upload").write_text(STORY)
    save = Corpus.save
    monkeypatch.setattr(Corpus, "save", lambda *arguments: (save(*arguments), upload.unlink()))
    sources.prepare(sources.File(upload, 0), tmp_path / "mine.npz")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("first", [STORY, "too short"], ids=["read", "refused"])
def test_a_text_sent_while_the_last_is_being_read_is_kept(first, monkeypatch, tmp_path):
    def overtaken(job, *arguments):
        monkeypatch.setattr(workshop.OWN_TEXTS, "run", lambda job, *arguments: job(*arguments))
        try:
            job(*arguments)
        finally:
            texts.receive_text(player="ada", chunks=[STORY.encode() * 2])

    texts.receive_text(player="ada", chunks=[first.encode()])
    os.utime(*(tmp_path / "lab").iterdir(), (0, time.time() - 1))
    monkeypatch.setattr(workshop.OWN_TEXTS, "run", overtaken)
    with suppress(GeneratorError):
        texts.read_upload(player="ada")
    texts.read_upload(player="ada")
    assert sources.summarise(texts.own_text("ada")).words == 64


def test_a_damaged_text_is_named_and_can_be_replaced(client, tmp_path):
    paste(client)
    (saved,) = (tmp_path / "lab").iterdir()
    saved.write_bytes(b"")
    assert "missing or damaged" in client.get("/lab/text/").text
    assert "at least 20 words" in paste(client, "too short").text
    assert "It has 32 words" in text_of(paste(client))


def test_the_web_process_never_sounds_out_a_visitors_words(client, monkeypatch):
    monkeypatch.setattr(beats, "rhyme_scheme", None)
    paste(client)
    assert "data-beat" in client.get(POEM).text
