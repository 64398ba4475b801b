"""The failing-case finder, on solutions with the mistakes that learners make."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support import COMMAND, error, output, run, start

pytestmark = pytest.mark.posix

SOLUTIONS = Path(__file__).parent / "solutions"


def solution(problem, mistake="none"):
    return shlex.join([sys.executable, "-S", str(SOLUTIONS / f"{problem}.py"), mistake])


def read_within_limits(problem, text):
    """Asserts all that the judge promises, and gives the cases: the numbers that head each, and its rows."""
    lines = iter(text.splitlines())
    count = 1 if problem == "breach" else int(next(lines))
    assert 1 <= count <= {"keys": 100, "breach": 1, "spread": 50}[problem]
    least, most, row = {
        "keys": (2, 100, "[.*$a-zA-Z]+"),
        "breach": (1, 1000, "[01]+"),
        "spread": (5, 50, "[0-7]( [0-7])+"),
    }[problem]
    cases = []
    for _ in range(count):
        header = list(map(int, next(lines).split(" ")))
        assert all(least <= side <= most for side in header[:2])
        grid = [next(lines) for _ in range(header[0])]
        assert all(re.fullmatch(row, line) for line in grid)
        grid = [line.replace(" ", "") for line in grid]
        assert {len(line) for line in grid} == {header[1]}
        if problem == "keys":
            held = next(lines)
            assert re.fullmatch("0|[a-z]+", held)
            assert len(set(held)) == len(held)
        if problem == "spread":
            assert min(header[2:4]) >= 0
            assert grid[header[2]][header[3]] != "0"
            assert 1 <= header[4] <= 20
        cases.append((header, grid))
    assert next(lines, None) is None
    return cases


def find(folder, problem, command, *words):
    """The run, and every input that it tried."""
    log = folder / "log"
    logging = f"cat /dev/stdin >> {shlex.quote(str(log))}; echo >> {shlex.quote(str(log))}; {command}"
    done = run("judge", problem, "--test", logging, "--seed", 1, "--save", folder / "input.txt", *words)
    return done, [read_within_limits(problem, text) for text in log.read_text().split("\n\n")[:-1]]


def saved(folder, problem):
    return read_within_limits(problem, (folder / "input.txt").read_text())


@pytest.mark.parametrize("problem", ["keys", "breach", "spread"])
def test_a_right_solution_passes(tmp_path, problem):
    done, inputs = find(tmp_path, problem, solution(problem) + r" | sed 's/$/ \r/'; echo", "--time-limit", 100)
    assert done.returncode == 0
    assert f"No difference on {len(inputs)} inputs" in done.stdout
    assert "not a proof" in done.stdout
    assert "passed; trying" in done.stderr
    assert not (tmp_path / "input.txt").exists()
    cases = [one for cases in inputs for one in cases]
    least, most = {"keys": (2, 100), "breach": (1, 1000), "spread": (5, 50)}[problem]
    assert {(least, least), (least, most), (most, least), (most, most)} <= {tuple(header[:2]) for header, _ in cases}
    if problem == "spread":
        pairs = {
            (grid[r][c], down, right, grid[r + down][c + right])
            for (rows, cols, r, c, hours), grid in cases
            for down, right in [(0, 1), (1, 0), (0, -1), (-1, 0)]
            if hours > 1 and 0 <= r + down < rows and 0 <= c + right < cols
        }
        assert len(pairs) == 7 * 4 * 8


# Words from the names that some of the mistakes must get. The others must get none.
NAMES = {
    "enters-only-by-floor": "entering only by floor",
    "ignores-keys-in-hand": "in hand at the start",
    "region-counted-twice": "counting a region twice",
    "equal-sizes-counted-once": "by their size",
    "no-modulo": "forgetting the modulo",
    "modulo-before-the-wall": "before adding 1",
    "an-hour-too-many": "taking L steps",
    "looks-at-one-tile": "only one of the two tiles",
}


@pytest.mark.parametrize(
    ("problem", "mistake"),
    [
        ("keys", "enters-only-by-floor"),
        ("keys", "ignores-keys-in-hand"),
        ("keys", "never-returns-to-a-door"),
        ("keys", "one-waiting-door-a-key"),
        ("keys", "stops-before-z"),
        ("keys", "no-room-for-26-keys"),
        ("breach", "region-counted-twice"),
        ("breach", "equal-sizes-counted-once"),
        ("breach", "no-modulo"),
        ("breach", "modulo-before-the-wall"),
        ("spread", "an-hour-too-many"),
        ("spread", "looks-at-one-tile"),
        ("spread", "one-tile-mistyped"),
        ("spread", "depth-first"),
        ("spread", "wraps-round-the-edge"),
    ],
)
def test_a_mistake_shrinks_to_one_tiny_case(tmp_path, problem, mistake):
    done, _ = find(tmp_path, problem, solution(problem, mistake))
    [(header, _)] = saved(tmp_path, problem)
    assert header[0] * header[1] <= (25 if problem == "spread" else 16)
    text = (tmp_path / "input.txt").read_text()
    right = output("judge", problem, stdin=text)
    wrong = subprocess.check_output(solution(problem, mistake), shell=True, input=text, text=True)
    assert (done.returncode, done.stdout[:12]) == (1, "Wrong answer")
    assert right != wrong
    assert f"Input:\n{text}\nExpected:\n{right}\nYour output:\n{wrong}\nWhy" in done.stdout
    assert "never varies" not in done.stdout
    named = re.findall("Your output is what one gets by (.*)", done.stdout)
    assert [NAMES.get(mistake, "no name") in one for one in named] == [True] * (mistake in NAMES)


@pytest.mark.parametrize("problem", ["keys", "spread"])
def test_the_largest_case_comes_twice_in_a_row(tmp_path, problem):
    _, inputs = find(tmp_path, problem, f"{COMMAND} judge {problem}")
    most = {"keys": 100, "spread": 50}[problem]
    assert any(cases[0][0][:2] == [most, most] and cases[1:2] == cases[:1] for cases in inputs)


def test_what_is_carried_between_cases(tmp_path):
    done, _ = find(tmp_path, "keys", solution("keys", "keys-kept-between-cases"))
    assert "by carrying the keys from one case to the next" in done.stdout
    assert len(saved(tmp_path, "keys")) == 2
    done, _ = find(tmp_path, "keys", solution("keys") + " | awk '{ print (NR > 1 ? 777 : $1) }'")
    assert "Is something carried from one case to the next?" in done.stdout


@pytest.mark.unsanitized
def test_deep_recursion(tmp_path):
    done, _ = find(tmp_path, "breach", solution("breach", "deep-recursion"))
    assert done.stdout.startswith("Crash: exit status 1")
    assert "RecursionError" in done.stdout
    assert "recursion is too deep" in done.stdout


@pytest.mark.unsanitized
def test_a_slow_search(tmp_path):
    done, _ = find(tmp_path, "breach", solution("breach", "searches-from-every-wall"), "--time-limit", 5)
    assert done.stdout.startswith("Time limit exceeded: still running after 5 s, on a map 1000 high")
    assert len(done.stdout) < 5000
    assert "Look for" not in done.stdout


@pytest.mark.posix
def test_a_time_limit_on_a_tiny_input_is_called_an_endless_loop():
    done = run("judge", 2178, "--test", "sleep 9", "--time-limit", 0.2, "--seed", 1)
    assert "probably an endless loop" in done.stdout


def running(marker):
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [file] * file.read_bytes().startswith(f"sleep\0{marker}".encode())
        except OSError:
            continue
    return found


@pytest.mark.parametrize(
    ("command", "headline"),
    [
        ("kill -SEGV $$", "Crash: ended by signal 11 (Segmentation fault)"),
        ("cat > /dev/null; exit 3", "Crash: exit status 3"),
        ("wait", "Time limit exceeded"),
        ("exec > /dev/null; yes >&2", "Time limit exceeded"),
        ("yes", "Endless output"),
        (r"printf '\033[2J\377'", "Wrong format"),
    ],
)
def test_how_a_run_ends_and_that_nothing_is_left(command, headline):
    marker = f"987.{os.getpid()}"
    limit = 0.2 if headline.startswith("Time") else 10
    done = run(
        "judge",
        "breach",
        "--test",
        f"sleep {marker} & (setsid sleep {marker} &); {command}",
        "--time-limit",
        limit,
        "--seed",
        1,
    )
    assert (done.returncode, done.stdout[: len(headline)]) == (1, headline)
    assert "\x1b" not in done.stdout
    assert running(marker) == []


@pytest.mark.parametrize(
    ("command", "read"),
    [("echo $$", False), ("yes", False), ("cat /dev/stdin > /dev/null; exit 1", True), ("cat > /dev/null", True)],
)
def test_says_if_standard_input_was_not_read(command, read):
    assert ("sample_input.txt" not in run("judge", "breach", "--test", command, "--seed", 1).stdout) == read


def test_a_missing_sample_in_java_is_no_failure_to_start(tmp_path):
    trace = "java.io.FileNotFoundException: sample_input.txt (No such file or directory)\n\tat Solution.main"
    (tmp_path / "java").write_text(f"echo '{trace}' >&2; exit 1")
    done = run("judge", "spread", "--test", "sh java Solution", cwd=tmp_path)
    assert (done.returncode, "did not read standard input" in done.stdout) == (1, True)


def test_ctrl_c_ends_the_solution_too(tmp_path):
    marker = f"986.{os.getpid()}"
    words = [
        "judge",
        "keys",
        "--test",
        f"setsid sleep {marker} & sleep {marker}",
        "--save",
        tmp_path / "in.txt",
    ]
    with start(*words) as process:
        while len(running(marker)) < 2 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, running(marker), os.listdir(tmp_path)) == (-signal.SIGINT, [], [])


@pytest.mark.parametrize("has_sample", [True, False])
def test_a_solution_that_opens_its_sample(tmp_path, has_sample):
    source = (
        (SOLUTIONS / "spread.py").read_text().replace("mistake =", "sys.stdin = open('sample_input.txt')\nmistake =", 1)
    )
    (tmp_path / "main.py").write_text(source)
    if has_sample:
        output("judge", "spread", "--generate", "--seed", 5, "--save", tmp_path / "sample_input.txt")
    done = run("judge", "spread", "--test", f"{sys.executable} -S main.py", cwd=tmp_path)
    assert done.returncode == 1
    assert "never varies with the input" in done.stdout


@pytest.mark.parametrize(
    "command",
    [
        "./absent",
        "./plain",
        f"{sys.executable} absent.py",
        "sh absent.sh",
        f"{sys.executable} -m absent",
        f"{sys.executable} -c def",
        "echo 'open",
    ],
)
def test_a_command_that_cannot_start(tmp_path, command):
    (tmp_path / "plain").touch()
    assert "cannot start" in error("judge", "keys", "--test", command, cwd=tmp_path)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--test python3 main.py", "in quotes"),
        ("--test ' '", "runs your solution"),
        ("--test true --generate", "not both"),
        ("--seed 3", "go with --test"),
        ("--generate --time-limit 1", "goes with --test"),
        ("--pypy", "goes with --test"),
        ("--test true --pypy", "goes with a .py file"),
        ("--test true --time-limit 0", "takes seconds"),
        ("--test true --save /absent/in.txt", "cannot be written"),
    ],
)
def test_misuse(words, cause):
    assert cause in error("judge", "keys", *shlex.split(words))


@pytest.mark.parametrize("problem", ["keys", "breach", "spread"])
def test_a_seed_repeats(problem):
    inputs = [output("judge", problem, "--generate", "--seed", seed) for seed in [*range(20), 0]]
    assert all(read_within_limits(problem, text) for text in inputs)
    assert inputs[0] == inputs[-1]
    assert len(set(inputs)) > 15
    first = run("judge", problem, "--test", "wc -c")
    assert (
        run("judge", problem, "--test", "wc -c", "--seed", re.findall(r"--seed (\d+)", first.stdout)[0]).stdout
        == first.stdout
    )


@pytest.mark.unsanitized
def test_the_engine_shows_no_progress_of_its_own(tmp_path):
    slow_once = "[ $(wc -c < /dev/stdin) -lt 2000000 -o -e slept ] || { touch slept; sleep 3; }"
    terminal, far_end = os.openpty()
    words = ["judge", 14940, "--test", f"{slow_once}; {COMMAND} judge 14940", "--seed", 1]
    with start(*words, stdout=subprocess.DEVNULL, stderr=far_end, cwd=tmp_path) as process:
        assert process.wait() == 0
    shown = os.read(terminal, 1 << 16).decode()
    os.close(terminal)
    os.close(far_end)
    assert [line for line in shown.splitlines() if "passed; trying" not in line] == []
