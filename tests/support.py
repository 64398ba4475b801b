"""Where the built product and the real files are, and how to run the command."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("GRIDREACH_BUILD", ROOT / "build"))
COMMAND = str(BUILD / "bin" / "gridreach")
# The command that pip installs, which can use the gis extra.
WITH_GIS = ["env", f"PYTHONPATH={BUILD / 'python'}", sys.executable, "-m", "_gridreach_command"]


def run(*words, stdin="", command=(COMMAND,), **options):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    if "LD_PRELOAD" in os.environ and command[0] == COMMAND:  # scripts/sanitize sets it for Python alone
        command = ["env", "-u", "LD_PRELOAD", COMMAND]
    done = subprocess.run([*command, *map(str, words)], input=data, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def start(*words, **options):
    """A run that Ctrl-C can stop, even if the tests are a background job, which ignores it."""
    return subprocess.Popen(
        [COMMAND, *map(str, words)], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **options
    )


def output(*words, **options):
    """The stdout of a run that must succeed without a warning."""
    done = run(*words, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def answer(*words, **options):
    return json.loads(output(*words, "--json", **options))


def warned(*words, **options):
    """The JSON and the warnings of a run that must succeed with some."""
    done = run(*words, "--json", **options)
    assert done.returncode == 0
    assert done.stderr.startswith("gridreach: warning: ")
    return json.loads(done.stdout), done.stderr


def error(*words, **options):
    """The one error of a run that must be refused."""
    done = run(*words, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    assert done.stderr.startswith("gridreach: error: ")
    assert done.stderr.count("\n") == 1
    return done.stderr


def questions(*words, **options):
    """The one error, of several lines, about what a legend leaves unclear."""
    done = run(*words, **options)
    assert (done.returncode, done.stderr.count("gridreach: ")) == (2, 1), done.stderr
    assert "leaves some things unclear" in done.stderr
    return done.stderr


def corpus(pattern):
    """The real files that match, of which there must be some. Skips the test if there is no corpus."""
    if "GRIDREACH_CORPUS" not in os.environ:
        pytest.skip("GRIDREACH_CORPUS is not set")
    files = sorted(Path(os.environ["GRIDREACH_CORPUS"]).glob(pattern))
    assert files
    return files


def upgraded(legend):
    """With the changelog's upgrade steps for a legend that leaves things out, or whose links may be broken."""
    legend = legend.replace('is = "link"\n', 'is = "link"\nbroken = "ignore"\n')
    if "[[rule]]" in legend:
        return legend + '\n[[rule]]\nis = "ignore"\n'
    return legend.rstrip().removesuffix("]").rstrip(", \n") + ', { is = "ignore" }]\n'


def answered(draft, **answers):
    """With the plainest answer to each question, unless another is given by the name of its field."""
    plain = {
        "is": '"ignore"',
        "empty": '"floor"',
        "unlocked": '"floor"',
        "key": '"none"',
        "to": '""',
        "one_way": "true",
    }
    return re.sub(r'(?m)^(\w+) = "\?"$', lambda line: f"{line[1]} = {(plain | answers).get(line[1], 'false')}", draft)


def rules(*fields):
    """A legend, from the fields of each rule."""
    return "rule = [" + ", ".join("{" + one + "}" for one in fields) + "]\n"


# Ways in which the same text gets saved.
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines around": lambda text: f"\n \n{text}\n\n".encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
}
