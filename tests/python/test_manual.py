"""Runs the examples in the README and the manual."""

import doctest
import re
import shlex

import pytest

from support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(monkeypatch, tmp_path, page):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    text = page.read_text()
    assert doctest.testfile(str(page), module_relative=False).failed == 0
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for name, shown in re.findall(r"\$ cat (.*)\n((?:(?!\$ ).*\n)*)", block):
            assert (ROOT / name).read_text() == shown
        for command, shown in re.findall(r"\$ gridreach (.*)\n((?:(?!\$ ).*\n)*)", block):
            done = run(*shlex.split(command))
            assert done.stderr + done.stdout == shown
    for command in re.findall(r"^\| `gridreach (.*?)` \|", text, re.MULTILINE):
        assert run(*shlex.split(command)).returncode == 0
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / link).exists()
