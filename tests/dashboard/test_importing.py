import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from quiz.poems.models import Poem
from tests.poems.transfer.samples import HEADER, KETTLE, TOASTER, csv_file

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _own_data_dir(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def colleague(client, django_user_model):
    user = django_user_model.objects.create(username="colleague", is_staff=True)
    client.force_login(user)
    return user


def preview(client, *rows, **defaults):
    file = SimpleUploadedFile("poems.csv", csv_file(HEADER, *rows))
    return client.post(reverse("dashboard:import"), {"file": file, **defaults})


def confirm(client, previewed, **changes):
    fields = previewed.context["confirm"].initial | changes
    return client.post(reverse("dashboard:import"), fields, follow=True).text


def test_poems_are_saved_once_and_only_after_the_preview(admin_client, tmp_path):
    previewed = preview(admin_client, KETTLE, TOASTER, shelf="modern")
    assert not Poem.objects.exists()
    assert "Imported 2 poems." in confirm(admin_client, previewed)
    assert "already imported" in confirm(admin_client, previewed)
    assert [poem.shelf for poem in Poem.objects.all()] == ["modern", "modern"]
    assert list((tmp_path / "imports").iterdir()) == []


def test_a_kept_file_that_a_full_disk_cut_short_is_not_imported_in_part(admin_client, tmp_path):
    previewed = preview(admin_client, KETTLE, TOASTER)
    [kept] = (tmp_path / "imports").iterdir()
    kept.write_bytes(csv_file(HEADER, KETTLE))
    assert "Choose the file again" in confirm(admin_client, previewed)
    assert not Poem.objects.exists()


def test_a_file_with_a_bad_row_cannot_be_confirmed(admin_client):
    previewed = preview(admin_client, KETTLE, ["", "", "<b>", TOASTER[3]])
    assert "Row 3: The origin is “&lt;b&gt;”" in previewed.text
    assert previewed.context["confirm"] is None


def test_a_file_over_the_limit_is_refused_by_name(admin_client, settings):
    settings.MAX_UPLOAD_BYTES = 1024 * 1024
    assert "over the limit of 1 MB" in preview(admin_client, *[KETTLE] * 20_000).text


def test_staff_who_cannot_add_poems_cannot_import(client, colleague):
    assert preview(client, KETTLE).status_code == 403


def test_only_ones_own_preview_can_be_confirmed(admin_client, client, colleague):
    colleague.user_permissions.add(Permission.objects.get(codename="add_poem"))
    previewed = preview(admin_client, KETTLE)
    assert "has expired" in confirm(client, previewed)
    assert "has expired" in confirm(admin_client, previewed, digest="../elsewhere")
    assert not Poem.objects.exists()
