"""People's own texts: one for each browser, private, and soon deleted.

They are files rather than rows, so that no backup outlives their expiry and no 5 MB write holds
up a guess. An upload waits beside the text that it will replace until it has been read.
"""

import contextlib
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac

from generator.errors import GeneratorError
from quiz.lab.experiments.sources import File, prepare
from quiz.lab.workshop import OWN_TEXTS

MAX_BYTES = 5 * 2**20
KEPT_HOURS = 24
MOST_TEXTS = 1000
MOST_BYTES_IN_ALL = 2**30


def own_text(player: str) -> File | None:
    return _unexpired(_path(player, ".npz"))


def hours_left(own: File) -> int:
    return max(1, round(KEPT_HOURS - (time.time() - own.modified) / 3600))


def receive_text(*, player: str, chunks: Iterable[bytes]) -> None:
    """Store an upload for `read_upload`."""
    upload = _path(player, ".upload")
    upload.parent.mkdir(mode=0o700, exist_ok=True)
    others = [size for path, size in _sizes().items() if path.stem != upload.stem]
    if len(others) >= MOST_TEXTS or sum(others) >= MOST_BYTES_IN_ALL:
        raise GeneratorError("The lab has no room for more texts just now. Try again later.")
    with tempfile.NamedTemporaryFile(dir=upload.parent, delete=False) as file:
        file.writelines(chunks)
    Path(file.name).replace(upload)


def read_upload(*, player: str) -> None:
    """Make a waiting upload the player's text. If it will not do, their last text stays."""
    if upload := _unexpired(_path(player, ".upload")):
        try:
            OWN_TEXTS.run(prepare, upload, _path(player, ".npz"))
        except GeneratorError:
            _discard(upload)
            raise
        _discard(upload)


def forget_text(*, player: str) -> None:
    for suffix in (".upload", ".npz"):
        _path(player, suffix).unlink(missing_ok=True)


def delete_expired() -> None:
    for path in _sizes():
        if not _unexpired(path):
            path.unlink(missing_ok=True)


def _discard(upload: File) -> None:
    """Delete an upload that has been read, unless a newer one has taken its place."""
    if _unexpired(upload.path) == upload:
        upload.path.unlink(missing_ok=True)


def _folder() -> Path:
    return settings.DATA_DIR / "lab"


def _path(player: str, suffix: str) -> Path:
    return _folder() / (salted_hmac("lab.text", player, algorithm="sha256").hexdigest() + suffix)


def _unexpired(path: Path) -> File | None:
    try:
        modified = path.stat().st_mtime
    except FileNotFoundError:
        return None
    return File(path, modified) if time.time() - modified < KEPT_HOURS * 3600 else None


def _sizes() -> dict[Path, int]:
    sizes = {}
    for path in _folder().glob("*"):
        # Another process may delete a file at any moment.
        with contextlib.suppress(FileNotFoundError):
            sizes[path] = path.stat().st_size
    return sizes
