"""The reference pages are current, and have every public name."""

import inspect
import re
import runpy

import gridreach as gr
from support import COMMAND, ROOT, output

REFERENCE = ROOT / "docs" / "reference"


def test_the_pages_are_what_the_script_makes():
    made = runpy.run_path(str(ROOT / "scripts" / "reference.py"))["pages"](COMMAND)
    assert sorted(made) == sorted(REFERENCE.iterdir())
    for path, text in made.items():
        assert path.read_text() == text, "run: build/venv/bin/python scripts/reference.py"


def test_every_flag_is_listed():
    common, *sections = (REFERENCE / "command-line.md").read_text().split("\n## ")[1:]
    assert len(sections) == 12
    for section in sections:
        wanted = set(re.findall(r"--[a-z-]+", output(section.split()[0], "--help"))) - {"--help"}
        assert wanted <= set(re.findall(r"--[a-z-]+(?=[ `])", common + section))


def test_every_public_python_name_is_listed():
    text = (REFERENCE / "python.md").read_text()
    assert {name for name in dir(gr) if not name.startswith("_")} - {"dask"} == set(gr.__all__)
    for module, prefix in [(gr, ""), (gr.dask, "dask.")]:
        for name in module.__all__:
            assert f"\n### {prefix}{name}\n" in text
            thing = getattr(module, name)
            for member in dir(thing) if inspect.isclass(thing) and not issubclass(thing, Exception) else []:
                assert member.startswith("_") or re.search(f"`{member}[`(]", text), f"{name}.{member}"
