import subprocess
import sys

import pytest

from support import ROOT


def check(root, file, line):
    (root / file).parent.mkdir(parents=True)
    (root / file).write_text(f"// A file.\n{line}\n")
    return subprocess.run([sys.executable, ROOT / "scripts" / "check_layout.py", root], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("file", "line", "fault"),
    [
        ("src/map/a.cpp", '#include "label/piece.hpp"', ":2: map/ may not include label/piece.hpp"),
        ("src/play/check/a.hpp", '#include "questions/a.hpp"', "play/ may not include"),
        ("src/formats/text/a.cpp", '#include "play/rules.hpp"', "formats/ may not include"),
        ("src/os/posix/a.cpp", '#include "base/words.hpp"', "os/ may not include"),
        ("src/os/a.hpp", "#include <gridreach/error.hpp>", "os/ may not include"),
        ("src/base/a.cpp", '#include "../map/moves.hpp"', "base/ may not include"),
        ("src/jobs/a.cpp", '#include "cli/values.hpp"', "jobs/ may not include"),
        ("src/jobs/a.cpp", "#include <unistd.h>", "belongs in os/"),
        ("src/base/a.cpp", "#include <thread>", "belongs in os/"),
        ("src/play/a.cpp", "#include <hwy/highway.h>", "know SIMD"),
        ("src/map/a.cpp", "#include <utf8.h>", "the core uses only"),
        ("src/report/a.cpp", 'warn("raise --budget");', "option()"),
        ("src/misc/a.cpp", "", "no place"),
        ("include/gridreach/a.hpp", '#include "map/terrain.hpp"', "a public header"),
    ],
)
def test_a_fault_is_named(tmp_path, file, line, fault):
    done = check(tmp_path, file, line)
    assert done.returncode == 1
    assert done.stderr.startswith(file)
    assert fault in done.stderr


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("src/label/a.cpp", '#include "map/moves.hpp"'),
        ("src/search/a.cpp", "#include <hwy/highway.h>"),
        ("src/os/posix/a.cpp", "#include <sys/stat.h>"),
        ("src/formats/text/a.cpp", "#include <utf8.h>"),
        ("src/cli/a.cpp", 'warn("raise --budget");'),
        ("src/play/a.cpp", 'warn("a", --count, "b");'),
    ],
)
def test_what_is_allowed(tmp_path, file, line):
    assert check(tmp_path, file, line).returncode == 0
