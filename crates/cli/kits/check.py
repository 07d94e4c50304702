#!/usr/bin/env python3
"""Runs your program on the open cases, and shows what differs.

    python3 check.py -- COMMAND

COMMAND starts your program, as `python3 main.py` or `java Main` does.
Its output is read exactly as the marking reads it.
"""

from __future__ import annotations

import difflib
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import IO, Any

CASES = Path(__file__).resolve().parent / "cases"
MOST_OUTPUT = 1 << 20
MOST_STOPPED = 3
COLOUR = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b\x0c\x0e-\x1f]")


class Stopped(Exception):
    """The program did not end by itself."""


def plain_form(line: str) -> str:
    """The line's words, numbers and signs in lower case, with a space between."""
    tokens: list[str] = []
    runs = itertools.groupby(line.lower(), lambda it: (it.isalpha(), it.isnumeric()))
    for kind, characters in runs:
        run = "".join(characters)
        tokens += [run] if any(kind) else [sign for sign in run if not sign.isspace()]
    return " ".join(tokens)


def by_value(line: str) -> str:
    """The plain form, in which 07 is 7."""
    return re.sub(r"\b0+(?=\d)", "", plain_form(line)).replace("- 0", "0")


def difference(
    output: str, expected: list[str], patterns: list[str]
) -> tuple[str, str] | None:
    """The first line of the result that the output lacks, and what it has instead."""
    lines = re.split(r"[\r\n]", COLOUR.sub("", output))
    lines = [line.strip() for line in lines if line.strip()]
    for number, (pattern, wanted) in enumerate(zip(patterns, expected)):
        places = [
            place
            for place, line in enumerate(lines)
            if re.fullmatch(pattern, plain_form(line), re.ASCII)
        ]
        if not places:
            closest = difflib.get_close_matches(wanted, lines[-200:], 1, 0)
            return wanted, closest[0] if closest else "(no such line)"
        # The last result counts, and its lines follow in their order.
        place = places[-1] if number == 0 else places[0]
        if by_value(lines[place]) != by_value(wanted):
            return wanted, lines[place]
        lines = lines[place + 1 :]
    return None


def text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MOST_OUTPUT).decode(errors="replace")


def stop(program: subprocess.Popen[bytes]) -> None:
    """Ends the program, and whatever it has started."""
    if sys.platform != "win32" and program.poll() is None:
        os.killpg(program.pid, signal.SIGKILL)
    program.kill()
    program.wait()


def run(command: list[str], typed: Path | None, timeout: float) -> tuple[str, str]:
    """What the command prints on standard output and on standard error."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
        with open(typed or os.devnull, "rb") as stdin:
            program = subprocess.Popen(
                command, stdin=stdin, stdout=out, stderr=errors, start_new_session=True
            )
        deadline = time.monotonic() + timeout
        try:
            while True:
                has_ended = program.poll() is not None
                if any(os.fstat(it.fileno()).st_size > MOST_OUTPUT for it in (out, errors)):
                    raise Stopped("it prints more than 1 MB")
                if has_ended:
                    return text_of(out), text_of(errors)
                if time.monotonic() > deadline:
                    raise Stopped(f"it does not end in {timeout:g} s")
                time.sleep(0.005)
        finally:
            stop(program)


def faults(command: list[str], case: dict[str, str], terms: dict[str, Any]) -> list[str]:
    """What there is to say of one case. Nothing, if it passes."""
    field, script = CASES / case["field"], CASES / case["script"]
    if terms["is_script_typed"]:
        output, errors = run([*command, str(field)], script, terms["timeout"])
    else:
        output, errors = run([*command, str(field), str(script)], None, terms["timeout"])
    expected = (CASES / case["expected"]).read_text(encoding="utf-8").splitlines()
    differs = difference(output, expected, terms["result_lines"])
    if differs is None:
        return []
    lines = [f"wanted: {differs[0]}", f"given:  {differs[1][:160]}"]
    return lines + [f"error:  {line[:160]}" for line in errors.splitlines()[-5:]]


def main() -> int:
    command = sys.argv[2:] if sys.argv[1:2] == ["--"] else sys.argv[1:]
    if not command or command[0] in ("-h", "--help"):
        print(__doc__, file=sys.stderr)
        return 2
    command[0] = shutil.which(command[0]) or command[0]
    terms = json.loads((CASES / "cases.json").read_text(encoding="utf-8"))
    passed = stopped = 0
    for case in terms["cases"]:
        if stopped == MOST_STOPPED:
            print("The other cases are not tried.")
            break
        try:
            lines = faults(command, case, terms)
        except Stopped as why:
            lines = [str(why)]
            stopped += 1
        passed += not lines
        print("FAIL" if lines else "ok  ", f"cases/{case['name']}", flush=True)
        for line in lines:
            print("      ", line)
    print(f"{passed} of {len(terms['cases'])} open cases pass.")
    return 0 if passed == len(terms["cases"]) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        print(f"Cannot use {error.filename}: {error.strerror}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
