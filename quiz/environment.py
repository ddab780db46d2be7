"""Readers for the settings that come from the environment. Each rejects a bad value by name."""

import ipaddress
import os
import re
import secrets
import tempfile
import zlib
from pathlib import Path
from typing import Any

import dj_database_url
import django
import platformdirs

# Django answers to no name with other characters than these.
_ORIGIN = re.compile(
    r"(https?)://([a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::(?P<port>[1-9][0-9]{0,4}))?/*"
)
SHORTEST_KEY = 50


class BadSetting(SystemExit):
    """Ends the program with one line that names the setting, and no traceback."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}")


def flag(name: str) -> bool:
    value = os.environ.get(name) or "0"
    if value not in ("0", "1"):
        raise BadSetting(name, f"must be 0 or 1, not {value!r}.")
    return value == "1"


def number(name: str, default: int, *, least: int = 1) -> int:
    value = os.environ.get(name) or str(default)
    if not (value.isascii() and value.isdigit() and int(value) >= least):
        raise BadSetting(name, f"must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def data_dir() -> Path:
    default = platformdirs.user_data_dir("human-or-machine", appauthor=False)
    folder = Path(os.environ.get("QUIZ_DATA_DIR") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting("QUIZ_DATA_DIR", f"({folder}) cannot be made: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    """Return QUIZ_SECRET_KEY, or the key kept in the data folder, which is made on first use."""
    if given := os.environ.get("QUIZ_SECRET_KEY"):
        if len(given) < SHORTEST_KEY:
            raise BadSetting("QUIZ_SECRET_KEY", f"must have at least {SHORTEST_KEY} characters.")
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            # Written aside and then moved, so that no process ever reads half a key.
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
            os.replace(draft.name, path)
        kept = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise BadSetting("QUIZ_DATA_DIR", f"({folder}) cannot be used: {error.strerror}.") from None
    if len(kept) < SHORTEST_KEY:
        raise BadSetting(str(path), f"must hold at least {SHORTEST_KEY} characters.")
    return kept


def public_url() -> str:
    """Return QUIZ_PUBLIC_URL as a browser writes it in an Origin header, or "" if unset."""
    value = os.environ.get("QUIZ_PUBLIC_URL", "").strip()
    if not value:
        return ""
    parts = _ORIGIN.fullmatch(value.lower())
    if not parts or int(parts["port"] or 0) > 65535:
        raise BadSetting(
            "QUIZ_PUBLIC_URL",
            "must look like https://quiz.example.edu, with no path, and only a-z, 0-9 and dashes "
            f"between the dots, not {value!r}.",
        )
    scheme, host, port = parts.groups()
    usual = port in (None, {"http": "80", "https": "443"}[scheme])
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


def trusted_proxies() -> list[str]:
    """Return the networks in QUIZ_TRUSTED_PROXIES. uvicorn would pass over a bad one in silence."""
    value = os.environ.get("QUIZ_TRUSTED_PROXIES") or "127.0.0.1,::1"
    try:
        networks = [ipaddress.ip_network(entry.strip()) for entry in value.split(",")]
    except ValueError as error:
        raise BadSetting(
            "QUIZ_TRUSTED_PROXIES", f"must look like 192.0.2.7,198.51.100.0/24, but {error}."
        ) from None
    # With `--host ::`, an IPv4 sender has an IPv6 name.
    mapped = [f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in networks if n.version == 4]
    return [*map(str, networks), *mapped]


def database(folder: Path) -> dict[str, Any]:
    """Return Django's entry for DATABASE_URL, or for a SQLite file in the data folder."""
    config: dict[str, Any] = {"ENGINE": "sqlite3", "NAME": str(folder / "quiz.sqlite3")}
    # The value may hold a password, so the message never repeats it.
    bad = BadSetting(
        "DATABASE_URL",
        "must look like postgres://user:password@host/name, "
        "with any punctuation in the password percent-encoded.",
    )
    if url := os.environ.get("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            raise bad from None
    if config["NAME"] in ("", ":memory:") and "service" not in config.get("OPTIONS", {}):
        raise bad
    kind = config["ENGINE"].rpartition(".")[2]
    options: dict[str, Any]
    if kind == "sqlite3":
        options = {
            # A transaction that starts as a reader fails, without waiting, when it comes to write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without `secure_delete`, an erased name stays in the file and in later backups.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        }
    elif kind == "postgresql":
        options = {"connect_timeout": 5, "prepare_threshold": 2}
        # After a restart of PostgreSQL, every kept connection is dead.
        config["CONN_HEALTH_CHECKS"] = True
    else:
        raise bad
    return config | {
        "ENGINE": f"django.db.backends.{kind}",
        "OPTIONS": options | config.get("OPTIONS", {}),
        "CONN_MAX_AGE": None,
    }


def fingerprint(folder: Path) -> str:
    """Return a short name for the static files in `folder` together with the admin's."""
    checksum = zlib.crc32(django.__version__.encode())
    for path in sorted(folder.rglob("*.*")):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"
