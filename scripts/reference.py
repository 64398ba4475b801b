"""Writes docs/reference/ from the built product. Run scripts/test first. Usage: reference.py"""

import inspect
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "build" / "python"))

import gridreach as gr  # noqa: E402
from gridreach import _core  # noqa: E402
from gridreach._answer import Answer, TabledAnswer  # noqa: E402

NOTICE = "<!-- Made by scripts/reference.py. To change this page, change the product and run that script. -->"

Flag = tuple[str, str, str]  # its group, its name with any value, and its help


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def codes(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def help_of(command: str, *verb: str) -> str:
    return subprocess.run([command, *verb, "--help"], capture_output=True, text=True, check=True).stdout


def flags_in(text: str) -> Iterator[Flag]:
    """A flag's help begins in column 30, on its own line or on the next."""
    group = ""
    for line in re.sub(r"\n {30}", " ", text.split("\nExample:")[0]).splitlines():
        if line.endswith(":") and not line.startswith(" "):
            group = line[:-1]
        elif found := re.fullmatch(r"  ([\w,-]+)(?: \.\.\.)?(?: REQUIRED| (\S+))? +([A-Z0-9].*)", line):
            name = " ".join(filter(None, [found[1].replace(",", ", "), found[2]]))
            if name != "-h, --help":
                yield group, name, found[3]


def flag_table(flags: Iterable[Flag]) -> str:
    return table(["argument", "meaning"], ([f"`{name}`", text] for _, name, text in flags))


def command_line(command: str) -> Iterator[str]:
    listing = help_of(command).split("Subcommands:\n")[1].split("\n\n")[0]
    purposes = dict(re.findall(r"^  (\w+) +(.*)", listing, re.MULTILINE))
    helps = {verb: help_of(command, verb) for verb in purposes}
    flags = {verb: list(flags_in(text)) for verb, text in helps.items()}
    counts = Counter(flag for verb in _core.questions() for flag in flags[verb])
    common = [flag for flag, count in counts.items() if count == len(_core.questions())]
    yield "# Command line reference"
    yield (
        "Every verb and flag, as `gridreach VERB --help` gives them. `gridreach --version` prints the version. "
        "[Using the command](../command-line.md) has the exit statuses, and [Answers](../questions.md) the JSON fields."
    )
    yield table(["verb", "purpose"], ([f"[`{verb}`](#{verb})", text] for verb, text in purposes.items()))
    yield "## Flags of every question"
    yield "All verbs but `legend` and `judge` take these."
    yield flag_table(common)
    for verb, purpose in purposes.items():
        examples = inspect.cleandoc(helps[verb].split("\nExample:")[1])
        yield from (f"## {verb}", f"{purpose}.", f"```text\n{examples}\n```")
        yield flag_table(flag for flag in flags[verb] if verb not in _core.questions() or flag not in common)


def legend() -> Iterator[str]:
    words = _core.legend_words()

    def rows(role: str) -> list[list[str]]:
        return [[f"`{field['name']}`", field["help"]] for field in words["fields"] if field["role"] == role]

    def own_fields(meaning: str) -> str:
        return codes(field["name"] for field in words["fields"] if meaning in field["meanings"])

    yield "# Legend reference"
    yield "Every word that a legend may have. [Legends](../legends.md) explains how rules are applied."
    yield from ("## At the top of the file", table(["field", "meaning"], rows("top")))
    yield "## Matchers"
    yield "A rule applies to a thing if all of its matchers match. A list matches if any of its entries does."
    yield table(["matcher", "matches"], rows("matcher"))
    yield "## Meanings"
    yield "These are the values of `is`. A field in the last column goes only with the meanings that list it."
    meanings = words["meanings"].items()
    yield table(["`is`", "meaning", "its fields"], ([f"`{word}`", text, own_fields(word)] for word, text in meanings))
    yield from ("## Fields", table(["field", "meaning"], rows("effect")))


def signature(name: str, function: Any) -> str:
    whole = inspect.signature(function)
    bare = [one.replace(annotation=one.empty) for one in whole.parameters.values() if one.name != "self"]
    return name + str(inspect.Signature(bare))


def docstring(name: str, thing: Any) -> list[str]:
    if not thing.__doc__:
        raise SystemExit(f"{name} is public, and has no docstring.")
    paragraphs = inspect.cleandoc(thing.__doc__).split("\n\n")
    return [f"```pycon\n{text}\n```" if text.startswith(">>>") else " ".join(text.split()) for text in paragraphs]


def members(owner: type, classes: Iterable[type]) -> str:
    """A table of the public members that these classes define. Examples are left to help()."""
    rows = {}
    for one in classes:
        for name, member in vars(one).items():
            if not name.startswith("_") and name not in rows:
                is_called = inspect.isfunction(member) or isinstance(member, classmethod)
                text = [part for part in docstring(f"{owner.__name__}.{name}", member) if not part.startswith("```")]
                rows[name] = [f"`{signature(name, getattr(owner, name)) if is_called else name}`", " ".join(text)]
    return table(["member", "meaning"], rows.values()) if rows else ""


def entry(title: str, thing: Any) -> Iterator[str]:
    yield f"### {title}"
    if inspect.isfunction(thing) or thing in (gr.Map, gr.Volume, gr.CheckedMap):
        yield f"`{signature(title, thing)}`"
    yield from docstring(title, thing)
    if not inspect.isclass(thing):
        return
    if issubclass(thing, Exception):
        yield f"It is a `{thing.__mro__[1].__name__}`."
    elif issubclass(thing, Answer):
        also = " and of [results with a table](#results-with-a-table)" if issubclass(thing, TabledAnswer) else ""
        yield from (members(thing, [thing]), f"It also has the members of [every result](#every-result){also}.")
    else:
        yield members(thing, thing.__mro__[:-1])


def entries(module: ModuleType, prefix: str, wanted: Any) -> Iterator[str]:
    for name in module.__all__:
        if wanted(thing := getattr(module, name)):
            yield from entry(prefix + name, thing)


def python() -> Iterator[str]:
    def is_a_result(thing: Any) -> bool:
        return inspect.isclass(thing) and issubclass(thing, (Answer, gr.Report, gr.CheckedMap))

    yield "# Python reference"
    yield (
        "Every public name of `import gridreach as gr`. `gr.__version__` is the version. `help()` gives the same text "
        "with the types and more examples, and [Python](../python.md) is the guide."
    )
    yield " · ".join(f"[{name}](#{name.lower()}{'-1' * _is_second(name)})" for name in gr.__all__) + " · [dask](#dask)"
    yield "## Functions"
    yield from entries(gr, "", inspect.isfunction)
    yield "## Maps and errors"
    yield from entries(gr, "", lambda thing: inspect.isclass(thing) and not is_a_result(thing))
    yield from ("## Results", "### Every result", *docstring("Answer", Answer), members(Answer, [Answer]))
    yield from ("### Results with a table", members(TabledAnswer, [TabledAnswer]))
    yield from entries(gr, "", is_a_result)
    yield from ("## dask", *docstring("dask", gr.dask))
    yield from entries(gr.dask, "dask.", lambda _: True)


def _is_second(name: str) -> bool:
    """A result's heading differs from its function's only in case, so its anchor gets a number."""
    return not name.islower() and name.lower() in gr.__all__


def pages(command: str) -> dict[Path, str]:
    parts = {"command-line": command_line(command), "legend": legend(), "python": python()}
    folder = ROOT / "docs" / "reference"
    return {folder / f"{name}.md": "\n\n".join([NOTICE, *filter(None, text)]) + "\n" for name, text in parts.items()}


if __name__ == "__main__":
    for path, text in pages(str(ROOT / "build" / "bin" / "gridreach")).items():
        path.write_text(text)
