"""Every name that programs may rely on is in public_names.txt. A line may be added there, and never removed."""

import inspect
import re
import warnings

import gridreach as gr
from support import ROOT, output, run

EXAMPLES = ROOT / "examples"


def parameters(owner, function):
    """With the place of each that can be given by position, and its default."""
    for place, one in enumerate(p for p in inspect.signature(function).parameters.values() if p.name != "self"):
        where = "" if one.kind == one.KEYWORD_ONLY else f"{place}: "
        yield f"{owner}({where}{one.name}{'' if one.default is one.empty else f'={one.default!r}'})"


def python_names():
    for module in (gr, gr.dask):
        for name in module.__all__:
            thing, path = getattr(module, name), f"python {module.__name__}.{name}"
            yield path
            if inspect.isfunction(thing) or thing is gr.Map:
                yield from parameters(path, thing)
            if inspect.isclass(thing) and not issubclass(thing, Exception):
                for member, value in inspect.getmembers(thing):
                    if not member.startswith("_"):
                        yield f"{path}.{member}"
                        yield from parameters(f"{path}.{member}", value) if callable(value) else []


def flags():
    for verb in re.findall(r"^  (\w+)  ", output("--help").split("Subcommands")[-1], re.MULTILINE):
        for names in re.findall(r"^  (-[-\w,]+)", output(verb, "--help"), re.MULTILINE):
            yield from (f"command {verb} {flag}" for flag in names.split(","))


def paths_in(value, path):
    if isinstance(value, list):
        for item in value:
            yield from paths_in(item, f"{path}[]")
    for name, field in value.items() if isinstance(value, dict) and not path.endswith("skips") else []:
        yield f"{path}.{name}"
        yield from paths_in(field, f"{path}.{name}")


def json_fields():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", gr.MapWarning)
        placed = gr.load(EXAMPLES / "habitat.asc", open=2)
    placed.set([(0, 0), (0, 1)], "open").add_starts((0, 0)).add_goals((0, 1)).add_doors("a", (1, 0))
    for question in (gr.regions, gr.breach, gr.choke, gr.join, gr.spread, gr.cost, gr.keys, gr.route):
        yield from paths_in(question(placed).to_dict(), f"json {question.__name__}")
    yield from paths_in(gr.check(gr.load(EXAMPLES / "cellar.txt"), spend="a").to_dict(), "json check")
    drawn = gr.load(EXAMPLES / "crypt.tmx", legend=EXAMPLES / "crypt.toml")
    yield from (path for path in paths_in(gr.regions(drawn).to_dict(), "json regions") if "left_out" in path)
    world = gr.load(EXAMPLES / "mill" / "yard.tmx", legend=EXAMPLES / "mill" / "mill.toml")
    yield from paths_in(gr.route(world).to_dict(), "json route")
    yield from paths_in(gr.cost(world).to_dict(to=world.starts[0]), "json cost")
    yield from paths_in(gr.check(world, can_return=True).to_dict(), "json check")
    yield from paths_in(gr.keys(gr.parse("@.").add_doors(None, (0, 1), needs="a")).to_dict(), "json keys")
    failed = run("check", "absent-1", "absent-2", "--json").stdout.splitlines()[0]
    yield from (f"json check.{name}" for name in re.findall(r'"(\w+)":', failed))


def cpp_names():
    """Types, functions, members and enumerators, from the headers as clang-format lays them out."""
    for header in (ROOT / "include" / "gridreach").glob("*.hpp"):
        text = re.sub(r"//.*|^#.*", "", header.read_text(), flags=re.MULTILINE)
        text = re.sub(
            r"^namespace detail \{.*?^\}|^ (private|protected):.*?(?=^\};)", "", text, flags=re.DOTALL | re.MULTILINE
        )
        text = re.sub(r"^(\w.*\)) \{\n(  .*\n)*\}$", r"\1;", text, flags=re.MULTILINE)  # a function's body
        for name, values in re.findall(r"enum class (\w+)[^{]*\{(.*?)\}", text, re.DOTALL):
            yield from (f"c++ {name}::{value}" for value in re.findall(r"\w+", values))
        scope = ""
        for line in text.splitlines():
            if opened := re.match(r"(?:class|struct) (\w+)", line):
                scope = f"{opened[1]}::"
                yield f"c++ {header.name} {opened[1]}"
            elif line.startswith("};"):
                scope = ""
            elif re.match(r" {0,2}[\w\[]", line) and not re.match(r" *(namespace|enum|template|friend|public)", line):
                declared = re.sub(r"<[^(]*>", "", line.replace("[[nodiscard]]", ""))
                names = (
                    re.findall(r"(\w+) =", declared)
                    if "constexpr" in line
                    else re.findall(r"(\w+) ?[({=;]", declared)[:1]
                )
                yield from (f"c++ {scope or header.name + ' '}{name}" for name in names if name != "operator")


def public_names():
    return {*python_names(), *flags(), *json_fields(), *cpp_names()}


def test_none_is_lost_and_none_is_added_unawares():
    listed = set((ROOT / "tests" / "python" / "public_names.txt").read_text().splitlines())
    found = public_names()
    assert sorted(listed - found) == [], "programs that use these would break"
    assert sorted(found - listed) == [], "if these are meant to be kept for good, list them"


def test_a_result_has_every_field_of_its_json():
    placed = gr.load(EXAMPLES / "office.yaml").add_starts((11, 4)).add_goals((11, 5))
    for question in (gr.regions, gr.breach, gr.choke, gr.join, gr.spread, gr.cost, gr.keys, gr.route, gr.check):
        found = question(placed)
        assert all(hasattr(found, name) for name in found.to_dict())
        assert not hasattr(found, "colour")
    assert gr.check(placed).path == [(11, 4), (11, 5)]
