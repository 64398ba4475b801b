"""Checks that each source file compiles by itself. Usage: compile_alone.py COMPILE_COMMANDS_JSON"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def errors_of(unit: dict[str, str]) -> str:
    command = [*shlex.split(unit["command"]), "-fsyntax-only", "-O0", "-w", "-DHWY_COMPILE_ONLY_STATIC"]
    done = subprocess.run(command, cwd=unit["directory"], capture_output=True, text=True, check=False)
    return f"{unit['file']} does not compile by itself:\n{done.stderr}" if done.returncode else ""


if __name__ == "__main__":
    units = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit("".join(pool.map(errors_of, units)) or None)
