"""The wrapper's choice of packages, seen through a Python that only says what it was asked."""

import os
import subprocess

import pytest

from corpus.sources import ROOT


@pytest.mark.parametrize(
    ("stage", "module", "files"),
    [
        ("sonnets", "corpus", []),
        ("prosody", "prosody", ["requirements.txt"]),
        ("forger", "forging", ["requirements.txt", "scripts/forging/requirements.txt"]),
    ],
)
def test_a_stage_installs_what_it_needs_in_a_new_environment(tmp_path, stage, module, files):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/pip").touch()
    (tmp_path / "bin/python").write_text('#!/bin/sh\necho "$*" >> "$0.log"\n')
    (tmp_path / "bin/python").chmod(0o755)
    settings = dict.fromkeys(("QUIZ_VENV", "CORPUS_VENV"), str(tmp_path))
    subprocess.run([ROOT / "scripts/build-corpus", stage], env=os.environ | settings, check=True)
    *before, last = (tmp_path / "bin/python.log").read_text().splitlines()
    installed = [row.partition(" -r ")[2] for row in before if " -r " in row]
    assert (installed, last) == ([str(ROOT / file) for file in files], f"-m {module}")
