"""Loads what the first rounds would, before a web process has visitors to keep waiting."""

from django.conf import settings
from django.template.loader import get_template

from quiz.lab.xray.beats import beat_lines

# Staff pages are few and can wait for their own templates.
_TEMPLATES = ("base.html", "poems/*", "play/*", "lab/_xray.html", "classroom/**/*.html")


def warm_up() -> None:
    """It reads no database."""
    folder = settings.BASE_DIR / "templates"
    for pattern in _TEMPLATES:
        for path in folder.glob(pattern):
            get_template(path.relative_to(folder).as_posix())
    # Any reveal needs the dictionary, and the tables of beats and of loose rhymes.
    beat_lines(["The kettle", "The door"])
