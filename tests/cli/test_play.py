import json

import pytest

from support import ROOT, corpus, error, run


def ask(verb, level, *flags):
    done = run(verb, "-", "--json", *flags, stdin=level)
    assert done.stderr == ""
    return json.loads(done.stdout), done.returncode


@pytest.mark.parametrize(
    ("level", "flags", "verdict"),
    [
        ("#!A.a@.A.#", "--spend a", "softlock"),
        ("#!A.a@.A.#", "", "always"),
        ("#!A.aa@.A.A.#", "--spend a", "softlock"),
        ("#!.@→.#", "", "softlock"),
        ("#!.@←.#", "", "always"),
        ("#@!→.#", "", "always"),
        ("#a#@.A!#a#", "", "never"),
        ("#@aAA!#", "--spend a", "never"),
        ("#@aAA!#", "--spend all --have a", "always"),
        ("#a@→A!#", "", "softlock"),
        ("#@a→A!#", "", "always"),
        ("#!A.a@.A.#", "--spend a --budget 0", "unknown"),
    ],
)
def test_verdicts(level, flags, verdict):
    found, status = ask("check", level, *flags.split())
    assert (found["verdict"], status) == (verdict, {"always": 0, "unknown": 3}.get(verdict, 1))
    assert f"\n{verdict}: " in run("check", "-", *flags.split(), stdin=level).stdout


def test_a_softlock_explains_itself():
    found, _ = ask("check", "#!A.aa@.A.A.#", "--spend", "a")
    path = found["trap"]["path"]
    assert (path[0], path[-3:], found["trap"]["losing_step"]) == ([0, 6], [[0, 8], [0, 9], [0, 10]], len(path) - 1)
    assert "the door at 0,10 uses up a key 'a'" in found["reason"]
    assert found["walkthrough"][-1] == {"action": "open", "at": [0, 2], "key": "a"}
    assert (found["needed_keys"], found["skips"], found["repairs"]) == (["a"], {"a": []}, None)


def test_never_says_what_blocks_the_way():
    found, _ = ask("check", "#a#@.A!#a#")
    assert (found["repairs"], found["walkthrough"], found["needed_keys"]) == ([[0, 2]], None, None)
    assert "the door at 0,5 needs a, which is sealed off" in found["reason"]
    assert ask("check", "@a#!", "--collect", "keys")[0]["repairs"] is None


def test_skips():
    assert ask("check", "@aA!\n..#.")[0]["skips"] == {"a": [[1, 2]]}


@pytest.mark.parametrize(
    ("level", "flags", "words"),
    [
        ("#@..#", "", "nothing to reach or collect"),
        ("@!@", "", "starts at 0,0 and 0,2"),
        (".!", "--from edge", "row,col"),
        ("@#", "--to 0,1", "the goal 0,1 is inside a wall"),
        ("@.", "--to-xy 1,1", "not georeferenced"),
    ],
)
def test_an_objective_that_makes_no_sense(level, flags, words):
    for verb in ["route", "check"]:
        assert words in error(verb, "-", *flags.split(), stdin=level)


def test_many_files_in_order_past_a_bad_one(tmp_path):
    levels = {"good": "@!", "bad": "@?", "stuck": "!@→.", "plain": "@.!"}
    for name, text in levels.items():
        (tmp_path / name).write_text(text)
    done = run("check", *list(levels) * 20, "--json", cwd=tmp_path)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line["file"] for line in lines] == list(levels) * 20
    assert [line["verdict"] for line in lines[:4]] == ["always", None, "softlock", "always"]
    assert (done.returncode, done.stderr.count("error: bad: line 1")) == (2, 1)
    assert "19 more maps (bad, bad, bad, bad and 15 more): line 1" in done.stderr
    assert run("check", "good", "stuck", cwd=tmp_path).stdout.startswith("good: always: ")
    for words, status in [("good stuck", 1), ("good plain --have z", 0), ("good plain --have z --strict", 2)]:
        assert run("check", *words.split(), cwd=tmp_path).returncode == status


def test_many_files_are_each_drawn_when_asked(tmp_path):
    for name, text in {"good": "@.!", "stuck": "!@→.\n####"}.items():
        (tmp_path / name).write_text(text)
    expected = ""
    for name, line in zip(
        ["good", "stuck"], run("check", "good", "stuck", cwd=tmp_path).stdout.splitlines(True), strict=True
    ):
        picture = run("check", name, "--show", "--json", cwd=tmp_path).stderr
        assert picture
        expected += line + picture
    assert run("check", "good", "stuck", "--show", cwd=tmp_path).stdout == expected


def test_dungeons():
    paths = sorted((ROOT / "bench" / "dungeons").glob("*-[12].txt"))
    done = run("check", *paths, "--spend", "a", "--json")
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == [p.name.split("-")[1] for p in paths]
    assert (len(paths), done.stderr) == (8, "")


def test_route():
    found, status = ask("route", "@#!", "--breaks", 1)
    assert (found["steps"], found["path"], found["broken"], status) == (2, [[0, 0], [0, 1], [0, 2]], [[0, 1]], 0)
    found, status = ask("route", "@#!", "--breaks", 0)
    assert (found["status"], found["steps"], status) == ("none", None, 1)
    assert ask("route", "a#@A!", "--breaks", 1)[1] == 1
    assert ask("route", "a#@A!", "--breaks", 2)[0]["broken"] == [[0, 1], [0, 1]]
    grid = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 1 1"
    assert ask("route", grid, "--from-xy", "5,5", "--to-xy", "25,5")[0]["length"] == 20


def test_a_hundred_items_are_too_many():
    level = "@" + "." * 29 + ("\n" + "..$" * 10 + "\n" + "." * 30) * 10
    found, status = ask("route", level, "--budget", 20_000)
    assert (found["status"], found["path"], status) == ("unknown", None, 3)


def steps(level, *flags):
    found = json.loads(run("route", "-", "--json", *flags, stdin=level).stdout)
    return -1 if found["steps"] is None else found["steps"]


def test_published_routes():
    for path in corpus("routes/*/*.out"):
        text, problem = path.with_name(path.name.split(".")[0] + ".in").read_text(), path.parent.name
        header, _, rest = text.partition("\n")
        if problem == "boj1194":
            found = steps(rest.replace("0", "@").replace("1", "!"))
        elif problem.startswith("boj"):
            rows, cols, breaks = [*map(int, header.split()), 1][:3]
            found = steps(rest, "--open", 0, "--from", "0,0", "--to", f"{rows - 1},{cols - 1}", "--breaks", breaks)
            found += found >= 0
        else:
            found = steps("\n".join(json.loads(text)) if problem == "lc864" else text, "--collect", "keys")
        assert found == int(path.read_text()), path
