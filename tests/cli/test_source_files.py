"""--test with a source file, the judge's stack and limits, and slips of format."""

import os
import re
import shlex
import signal
import sys
import time

import pytest

from support import COMMAND, ROOT, error, run, start

pytestmark = pytest.mark.posix

# Each reads a case of 2178 and prints 0, after recursion that needs far more than the usual 8 MiB of stack.
DEEP_C = """#include <stdio.h>
int deep(int n) { volatile char frame[64] = {0}; return n ? deep(n - 1) + frame[0] : 0; }
int main(void) {
#ifndef ONLINE_JUDGE
  freopen("input.txt", "r", stdin);
#endif
  getchar(); printf("%d\\n", deep(500000)); }
"""
DEEP_JAVA = """// 미로
package week1.bfs;
public class Maze { static int deep(int n) { return n > 0 ? deep(n - 1) * 2 : 0; }
  public static void main(String[] a) throws Exception { System.in.read(); System.out.println(deep(200000)); } }
"""
ANSWER = f"{COMMAND} judge"


def find(folder, name, source, *words):
    (folder / "work").mkdir()
    (folder / "work" / name).write_bytes(source.encode() if isinstance(source, str) else source)
    (folder / "temporary").mkdir()
    env = {**os.environ, "TMPDIR": str(folder / "temporary")}
    done = run("judge", 2178, f"--test={name}", "--seed", 1, *words, cwd=folder / "work", env=env)
    assert (os.listdir(folder / "work"), os.listdir(folder / "temporary")) == ([name], [])
    return done


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("main.c", DEEP_C),
        ("2178. it's 미로.CPP", DEEP_C.encode("utf-16")),
        ("-new.cc", "#include <compare>\nauto order = 1 <=> 2;\n" + DEEP_C),
        ("BOJ_2178.java", DEEP_JAVA.encode("cp949")),
        ("main.py", "# 미로\ninput()\nprint(0)\n".encode("cp949")),
        ("queue.py", "import queue\nqueue.Queue()\ninput()\nopen('litter', 'w')\nprint(0)\n".encode("utf-8-sig")),
    ],
    ids=["c", "odd name", "c++20", "java", "cp949", "python"],
)
def test_a_source_file_is_compiled_elsewhere_and_has_a_large_stack(name, source, tmp_path):
    done = find(tmp_path, name, source)
    assert done.stdout.startswith("Wrong answer"), done.stdout + done.stderr
    assert "Your output:\n0\n" in done.stdout
    assert "standard error" not in done.stdout


def test_a_command_has_the_large_stack_too():
    done = run("judge", 2178, "--test", 'cat > /dev/null; echo "$(ulimit -s)"; echo "$JDK_JAVA_OPTIONS" >&2')
    assert re.search(r"Your output:\n(524288|unlimited)\n\nYour standard error:\n-Xss512m", done.stdout)


def test_a_script_that_runs_by_itself_is_a_command(tmp_path):
    (tmp_path / "main.py").write_text("#!/bin/sh\ncat > /dev/null; echo 77\n")
    (tmp_path / "main.py").chmod(0o755)
    assert "Your output:\n77\n" in run("judge", 2178, "--test", "./main.py", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("main.cpp", "int main() {\n  return x;\n}\n", "main.cpp:2:10: error"),
        ("Main.java", "public class Main {\n  int x = y;\n}\n", "Main.java:2: error"),
        ("main.py", "pass\ndef\n", "line 2"),
    ],
)
def test_a_compile_error_is_shown_as_that(name, source, said, tmp_path):
    done = find(tmp_path, name, source)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"gridreach: error: {name} does not compile\n")
    assert said in done.stderr


@pytest.mark.parametrize(
    ("name", "compiler"),
    [
        ("a.c", "gcc"),
        ("a.cpp", "g++"),
        ("A.java", "javac"),
        ("a.py", "python3"),
        ("a.js", "node"),
        ("a.kt", "kotlinc"),
        ("a.rs", "rustc"),
        ("a.go", "go"),
    ],
)
def test_a_missing_compiler_is_named(name, compiler, tmp_path):
    (tmp_path / name).touch()
    message = error("judge", 2178, "--test", tmp_path / name, env={**os.environ, "PATH": str(tmp_path)})
    assert f"needs {compiler}, which is not installed" in message


def test_ctrl_c_removes_what_was_compiled(tmp_path):
    (tmp_path / "main.py").write_text("import time\nopen('running', 'w')\ntime.sleep(100)\n")
    with start("judge", 2178, "--test", tmp_path / "main.py", env={**os.environ, "TMPDIR": str(tmp_path)}) as process:
        while not list(tmp_path.glob("*/running")) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, os.listdir(tmp_path)) == (-signal.SIGINT, ["main.py"])


def test_the_head_and_the_tail_of_a_long_trace_are_shown():
    done = run("judge", 2178, "--test", "cat > /dev/null; { echo StackOverflowError; seq 100000; } >&2; exit 1")
    assert re.search(r"(?s)standard error:\nStackOverflowError\n1\n.{,99}\n\.\.\.\n.{,99}\n100000\n", done.stdout)


@pytest.mark.unsanitized
def test_memory_over_the_limit_is_advice_and_no_verdict(tmp_path):
    once = f"[ -e big ] || {{ touch big; {sys.executable} -c 'b\"x\" * (300 << 20)'; }}"
    done = run("judge", 2667, "--test", f"{once}; {ANSWER} 2667", cwd=tmp_path)
    assert done.returncode == 0
    assert re.search(r"none held more than 3\d\d MB. The judge's limits are 5 s and 288 MB for Python", done.stdout)
    assert "too much memory" in done.stdout
    modest = run("judge", 2667, "--test", f"{ANSWER} 2667")
    assert "are 1 s and 128 MB.\n" in modest.stdout
    assert "too much memory" not in modest.stdout


@pytest.mark.parametrize(
    ("number", "change", "advice"),
    [
        (1953, "cut -d ' ' -f 2", "must begin with #"),
        (1953, "sed 's/#1 /#0 /'", "must begin with #"),
        (1953, "sed 's/ /: /'", "prints '#1:'"),
        (2178, "sed '1s/^/Enter N and M: /'", "prints 'Enter'"),
        (16946, "sed 's/./& /g'", "spaces or the line breaks"),
        (10026, "tr ' ' '\\n'", "spaces or the line breaks"),
        (4963, "sed '$a0'", "more lines"),
        (4179, "tr A-Z a-z", "prints 'impossible'"),
        (4179, "sed s/I.*/-1/", "in place of IMPOSSIBLE"),
        (4179, "sed '/[0-9]/aIMPOSSIBLE'", "more lines"),
        (1012, "head -n 1", "fewer lines"),
        (4485, "cut -d ' ' -f 3", "must begin with Problem"),
        (4485, "sed 's/ [0-9]*:/ 1:/'", "must begin with Problem"),
        (6593, "sed 's/(s)/s/'", "prints 'minutes.'"),
        (6593, "sed 's/Escaped in //'", "words are missing"),
        (6593, "sed 's/Trapped!/-1/'", "in place of Trapped!"),
        (2667, "sed '1i 9'", "more lines"),
    ],
)
def test_a_slip_of_format_gets_no_explanation_of_the_search(number, change, advice):
    done = run("judge", number, "--test", f"{ANSWER} {number} | {change}", "--seed", 1)
    assert (done.returncode, done.stdout[:12]) == (1, "Wrong format")
    assert advice in done.stdout
    assert "Why" not in done.stdout


@pytest.mark.parametrize(
    ("number", "change"),
    [
        (2206, "sed s/-1/None/"),
        (2206, "sed s/-1/1000000000.0/"),
        (2667, "sed '1s/.*/1/; 3,$d'"),
        (6593, "sed 's/^Esc.*/Trapped!/'"),
        (4485, "sed 's/$/1/'"),
    ],
)
def test_a_wrong_answer_is_no_slip(number, change):
    done = run("judge", number, "--test", f"{ANSWER} {number} | {change}", "--seed", 1)
    assert done.stdout.startswith("Wrong answer")
    assert "Why" in done.stdout


@pytest.mark.parametrize(
    ("source", "advice"),
    [("int(input())", "crashed while reading"), ("input(); input().split()[1]", "crashes on every input")],
)
def test_a_crash_while_reading_gets_the_format(source, advice):
    done = run("judge", 2178, "--test", shlex.join([sys.executable, "-S", "-c", source]), "--seed", 1)
    assert advice in done.stdout
    assert "nothing between them" in done.stdout
    assert "Why" not in done.stdout


@pytest.mark.parametrize(
    ("name", "source", "advice"),
    [
        ("a.py", "import absent", "before it read any input"),
        ("a.py", "input(); bytearray(3 << 30)", "ran out of memory"),
        ("a.c", '#include <stdio.h>\nint main(void) { getchar(); puts("3"); return 1; }', "main must return 0"),
    ],
)
def test_other_crashes_get_their_own_advice(name, source, advice, tmp_path):
    assert advice in find(tmp_path, name, source).stdout


def test_sources_that_are_all_off_the_map_get_one_short_message(tmp_path):
    (tmp_path / "far.csv").write_text("x,y\n" + "".join(f"{x},7\n" for x in range(100)))
    message = error("cost", ROOT / "examples" / "valley.asc", "--sources", tmp_path / "far.csv")
    assert "all 100 sources are off the map" in message
    assert len(message) < 500


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.geojson", '{"type": "Point",\n"coordinates": [1, 2],}', "line 2"),
        ("a.csv", 'x,y\n"400,850","5,201,750"\n', "thousands separator"),
    ],
)
def test_a_file_of_points_that_was_saved_badly_names_the_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    assert cause in error("cost", ROOT / "examples" / "valley.asc", "--sources", tmp_path / name)
