#!/usr/bin/env python3
"""Runs your program on the open cases, and shows the mark that they point to.

    python3 check.py -- COMMAND        runs the open cases
    python3 check.py FILE -- COMMAND   runs your own file of tests
    python3 check.py FILE              only looks at the form of those tests

COMMAND starts your program, as `python3 main.py` or `java Main` does.
Its output is read as the marking reads it. This needs Python 3.8 or later.
"""

from __future__ import annotations

import os
import sys

# A file of yours, such as random.py, must not stand in for one of Python's own modules.
OWN_FOLDERS = [os.path.realpath(folder) for folder in (os.path.dirname(__file__), ".")]
sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) not in OWN_FOLDERS]

import difflib
import io
import itertools
import json
import re
import runpy
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import IO, Any

CASES = Path(__file__).resolve().parent / "cases"
MOST_OUTPUT = 1 << 20
MOST_STOPPED = 3
LABEL = len("wanted: ")
NUMBER = re.compile(r"(?:- )?[0-9]+")
HEADING = re.compile(r"step[0-9]+", re.IGNORECASE)
ROW = re.compile(r"[*A-Za-z]|(?!.*[A-Za-z]{2})(?=.*\.)[.*A-Za-z]+")
# What a terminal does not show: its escape sequences, other controls, and a byte-order mark.
UNSEEN = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*\x07?|\x1b[ -/]*[0-~]"
    r"|[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff]"
)
# How Java, Node and Python begin the line that names an error.
ERROR = re.compile(r"(?:^|\n)([\w.]*(?:Error|Exception)\b.*)", re.DOTALL)
LIBRARY_FRAME = re.compile(r"\s+at .*(node:|java\.base/)")
FORMAT = (
    "Some results are not written as asked. If the marking can still read them for sure, it marks "
    "them for what they say, less a tenth. This self-test cannot, so your mark may be higher."
)


class Stopped(Exception):
    """The program did not end by itself."""


class TooSlow(Stopped):
    """Each such case costs a long wait."""


def plain_form(line: str) -> str:
    """The line's words, numbers and signs in lower case, with a space between."""
    tokens: list[str] = []
    runs = itertools.groupby(line.lower(), lambda it: (it.isalpha(), it.isnumeric()))
    for kind, characters in runs:
        run = "".join(characters)
        tokens += [run] if any(kind) else [sign for sign in run if not sign.isspace()]
    return " ".join(tokens)


def lines_of(text: str) -> list[str]:
    lines = re.split(r"[\r\n]", UNSEEN.sub("", text))
    return [line.strip() for line in lines if line.strip()]


def result_places(lines: list[str], patterns: list[str]) -> list[int]:
    """Where the result's lines are. The last result counts, and its lines follow in order."""
    found: list[int] = []
    for pattern in patterns:
        places = [
            place
            for place in range(found[-1] + 1 if found else 0, len(lines))
            if re.fullmatch(pattern, plain_form(lines[place]), re.ASCII)
        ]
        if not places:
            break
        found.append(places[0] if found else places[-1])
    return found


def is_right(part: Any, given: list[str], wanted: list[str], output: dict[str, Any]) -> bool:
    """Whether the lines of a result are right in the part that a check looks at."""

    def what_counts(pattern: str, line: str) -> str:
        match = re.fullmatch(pattern, plain_form(line), re.ASCII)
        return match.groupdict().get("only", match[0]) if match else ""

    texts = [" ".join(map(what_counts, output["result_lines"], it)) for it in (given, wanted)]
    has_outcome = NUMBER.sub("", texts[0]) == NUMBER.sub("", texts[1])
    numbers = ([int(it.replace(" ", "")) for it in NUMBER.findall(text)] for text in texts)
    own, right = (dict(zip(output["figures"], it)) for it in numbers)
    if part == "outcome":
        return has_outcome
    if part == "verdict":
        return has_outcome and (own[0] == 1) == (right[0] == 1)
    if part == "result":
        return has_outcome and own == right
    if "figures" in part:
        return all(own[index] == right[index] for index in part["figures"])
    return any(own[index] == right[index] for index in part["either-figure"])


def result_mismatch(
    lines: list[str], wanted: list[str], part: Any, output: dict[str, Any]
) -> list[str]:
    places = result_places(lines, output["result_lines"])
    if len(places) < len(output["result_lines"]):
        rest = lines[places[-1] + 1 if places else 0 :]
        closest = difflib.get_close_matches(wanted[len(places)], rest[-200:], 1, 0)
        return mismatch(wanted[len(places)], closest)
    given = [lines[place] for place in places]
    if is_right(part, given, wanted, output):
        return []
    pairs = [(a, b) for a, b in zip(wanted, given) if plain_form(a) != plain_form(b)]
    return [line for a, b in pairs for line in mismatch(a, [b])]


def form_of(line: str) -> str:
    """Without white space. Letter case is free only in a heading."""
    line = "".join(line.split())
    return line.lower() if HEADING.fullmatch(line) else line


def steps_mismatch(given: list[str], wanted: list[str], rows: set[str]) -> list[str]:
    """Each heading and line of the script must come in turn, with only drawings between them."""

    def starting_at(start: int) -> tuple[int, list[str]]:
        rest, rows_due = given[start:], 0
        for place, line in enumerate(wanted):
            if line in rows:
                rows_due += 1
                continue
            between = rest[: rest.index(line)] if line in rest else rest
            others = [other for other in between if other not in rows]
            # An odd line in the place of a row is a wrong drawing, and no stray line.
            if line not in rest or len(others) > max(rows_due - (len(between) - len(others)), 0):
                return place, mismatch(line, others)
            rest, rows_due = rest[len(between) + 1 :], 0
        further = [line for line in rest if HEADING.fullmatch(line)]
        return len(wanted) + (not further), further and mismatch("no further step", further)

    tries = [starting_at(start) for start, line in enumerate(given) if line == wanted[0]]
    found = max(tries, default=(0, mismatch(wanted[0], given)))[1]
    headings = [line for line in given if HEADING.fullmatch(line)][:1]
    return mismatch(wanted[0], headings) if found and headings not in ([], wanted[:1]) else found


def drawings_mismatch(given: list[str], wanted: list[str], rows: set[str]) -> list[str]:
    """The output's last rows must be those of the drawings, whatever stands between them."""
    places = [place for place, line in enumerate(given) if line in rows]
    own, right = [given[place] for place in places], [line for line in wanted if line in rows]
    spare = len(own) - len(right)
    if spare >= 0 and own[spare:] == right and (spare == 0 or given[places[spare] - 1] not in rows):
        return []
    agreed = len(os.path.commonprefix([own, right]))
    return mismatch([*right, "no further row"][agreed], own[agreed:])


def transcript_mismatch(part: str, lines: list[str], wanted: list[str], script: str) -> list[str]:
    given, right = [form_of(line) for line in lines], [form_of(line) for line in wanted]
    if not right:
        return []
    echoes = {form_of(line) for line in script.splitlines()}
    rows = {line for line in right if not HEADING.fullmatch(line) and line not in echoes}
    rows |= {line for line in given if ROW.fullmatch(line)}
    found = (steps_mismatch if part == "steps" else drawings_mismatch)(given, right, rows)
    # Each line is shown as it was written, with its spaces.
    written = [dict(zip(right, wanted)), dict(zip(given, lines))]
    return [it[:LABEL] + texts.get(it[LABEL:], it[LABEL:]) for it, texts in zip(found, written)]


def sequence_mismatch(lines: list[str], wanted: list[str]) -> list[str]:
    """The last line for each sequence counts."""
    for line in wanted:
        start = plain_form(line[: line.index(":") + 1])
        given = [other for other in lines if plain_form(other).startswith(start)][-1:]
        if [plain_form(other) for other in given] != [plain_form(line)]:
            return mismatch(line, given)
    return []


def mismatch(wanted: str, given: list[str]) -> list[str]:
    return [f"wanted: {wanted}", f"given:  {given[0][:160] if given else '(no such line)'}"]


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
            # As in the marking, a Python program may print any character.
            env = {**os.environ, "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"}
            program = subprocess.Popen(
                command, stdin=stdin, stdout=out, stderr=errors, env=env, start_new_session=True
            )
        deadline = time.monotonic() + timeout
        try:
            while True:
                has_ended = program.poll() is not None
                if sum(os.fstat(it.fileno()).st_size for it in (out, errors)) > MOST_OUTPUT:
                    raise Stopped("it prints more than 1 MB")
                if has_ended:
                    return text_of(out), text_of(errors)
                if time.monotonic() > deadline:
                    raise TooSlow(f"it does not end in {timeout:g} s")
                time.sleep(0.001)
        finally:
            stop(program)


def last_errors(errors: str) -> list[str]:
    """Python gives the place before the error, and the others give it after."""
    named = None if "Traceback (most" in errors else ERROR.search(errors)
    lines = named[1].splitlines() if named else errors.splitlines()[-5:]
    return [f"error:  {line[:160]}" for line in lines if not LIBRARY_FRAME.match(line)][:5]


def has_a_prompt(lines: list[str], wanted: list[str]) -> bool:
    ends = tuple(f" {plain_form(line)}" for line in wanted if line.startswith("Sequence"))
    return any(plain_form(line).endswith(ends) for line in lines)


def faults(
    command: list[str], case: dict[str, str], check: dict[str, Any], terms: dict[str, Any]
) -> list[str]:
    """What there is to say of one case. Nothing, if it passes."""
    field, script = CASES / case["field"], CASES / case["script"]
    if terms["is_script_typed"]:
        output, errors = run([*command, str(field)], script, terms["timeout"])
    else:
        output, errors = run([*command, str(field), str(script)], None, terms["timeout"])
    lines = lines_of(output)[-terms["most_lines"] :]
    wanted = lines_of((CASES / case["expected"]).read_text(encoding="utf-8"))
    part, patterns = check["part"], check["output"]["result_lines"]
    places = result_places(lines, patterns)
    if part in ("steps", "drawings"):
        before = lines[: places[0]] if places else lines
        found = transcript_mismatch(part, before, wanted[:-1], script.read_text(encoding="utf-8"))
    elif part == "sequences":
        found = sequence_mismatch(lines, wanted)
    else:
        found = result_mismatch(lines, wanted, part, check["output"])
    has_other_words = len(places) < len(patterns) or has_a_prompt(lines, wanted)
    if found and lines and has_other_words and not ERROR.search(errors):
        terms["has_other_format"] = True
    # A program that has crashed is told only that, in the same words for every case.
    return found and (last_errors(errors) + found if lines or not errors else last_errors(errors))


def check_program(command: list[str], terms: dict[str, Any]) -> bool:
    """Prints each check, with its first case that fails. Returns whether all pass."""
    earned = passed = stopped = 0
    group, told = None, []
    for check in terms["checks"]:
        cases = [case for case in terms["cases"] if case["check"] == check["name"]]
        failures = []
        for case in cases:
            try:
                lines = faults(command, case, check, terms)
            except Stopped as why:
                lines = [str(why)]
                stopped += isinstance(why, TooSlow)
            passed += not lines
            failures += [(case["name"], lines)] if lines else []
            if stopped == MOST_STOPPED:
                print(f"FAIL cases/{case['name']}: {lines[0]}. The other cases are not tried.")
                return False
        if group != check["group"]:
            group = check["group"]
            print(group.capitalize())
        earned += 0 if failures else check["weight"]
        verdict = "FAIL" if failures else "ok  " if cases else "?   "
        unseen = "" if cases else ", unseen cases only"
        print(f"{verdict} {check['name']} (weight {check['weight']:g}{unseen})", flush=True)
        for name, lines in failures[:1]:
            print(f"       cases/{name}{', as above' if lines in told else ''}")
            print("".join(f"       {line}\n" for line in lines if lines not in told), end="")
            told.append(lines)
    total = sum(check["weight"] for check in terms["checks"])
    print(f"{passed} of {len(terms['cases'])} open cases pass.")
    print(f"The checks that pass weigh {earned:g} of {total:g}: {100 * earned / total:.1f}%.")
    print("The marking has unseen cases too, on which more checks may fail.")
    if "has_other_format" in terms:
        print(FORMAT)
    return bool(passed == len(terms["cases"]))


def check_solver(command: list[str], terms: dict[str, Any]) -> bool:
    """Prints what the script for each field earns. Returns whether all of them pass."""
    score = runpy.run_path(str(CASES / "score.py"))["score"]
    percents, has_failed = [], False
    for field in terms["fields"]:
        path, errors = CASES / field["file"], ""
        try:
            script, errors = run([*command, str(path)], None, terms["timeout"])
            text = path.read_text(encoding="utf-8")
            value, share = score(text, script, field["best"], terms["options"])
        except (Stopped, ValueError) as why:
            print(f"FAIL cases/{field['file']}: {why}", *last_errors(errors), sep="\n       ")
            percents.append(0.0)
            has_failed = True
            continue
        percents.append(100 * min(max(share, 0), 1))
        best = f"the best is {field['best']}"
        print(f"ok   cases/{field['file']}: {value}, and {best}: {percents[-1]:.1f}%", flush=True)
    print(f"The mean on the open fields is {sum(percents) / len(percents):.1f}%.")
    return not has_failed


def wanted_lines(test: Any, patterns: list[str]) -> list[str]:
    """The lines of a test's result that this kit asks for. None, if it lacks one."""
    # A test may leave out a heading, whose pattern is its own text.
    lines = [patterns[0], *lines_of(test.text("result"))]
    wanted = [lines[place] for place in result_places(lines, patterns)]
    sequences = [line for line in lines[1:] if re.match(r"sequence \d+ : ", plain_form(line))]
    return (sequences or wanted) if len(wanted) == len(patterns) else []


def run_test(command: list[str], test: Any, wanted: list[str], terms: dict[str, Any]) -> list[str]:
    script = test.text("script")
    if terms["is_script_typed"]:
        script = "".join(f"{line}\n" for line in [*lines_of(script), "q"])
    has_sequences = len(wanted) > len(terms["output"]["result_lines"])
    check = {"part": "sequences" if has_sequences else "result", "output": terms["output"]}
    texts = {"field": test.text("field"), "script": script, "expected": "\n".join(wanted)}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            Path(folder, name).write_bytes(text.encode())
        try:
            return faults(command, {name: str(Path(folder, name)) for name in texts}, check, terms)
        except Stopped as why:
            return [str(why)]


def check_tests(path: Path, command: list[str], terms: dict[str, Any]) -> bool:
    """Prints each test with its faults. Without a command, only those of form are looked for."""
    tests = runpy.run_path(str(CASES / "own_tests.py"))["read"](path, terms["form"])
    takes_sequences = any(check["part"] == "sequences" for check in terms.get("checks", []))
    passed = 0
    for test in list(tests):
        wanted = [] if test.faults else wanted_lines(test, terms["output"]["result_lines"])
        if not test.faults and not wanted:
            test.faults.append(f"line {test.line}: the result is not written as the statement asks")
        if command and len(wanted) > len(terms["output"]["result_lines"]) and not takes_sequences:
            print("later", test.name)
            tests.remove(test)
            continue
        found = test.faults or (command and run_test(command, test, wanted, terms))
        print("FAIL" if found else "ok  ", test.name, *(f"\n       {line}" for line in found))
        if not test.faults and test.parts["script"] and not test.parts["script"][-1][1]:
            print("       note: the script ends with a blank line, which counts as in a file")
        passed += not found

    print(f"{passed} of {len(tests)} tests {'pass' if command else 'have the right form'}.")
    if not tests:
        print("No test can be tried. A test starts with a line of `===` and its name.")
    elif not command:
        print("This does not say whether their results are right.")
    elif passed < len(tests):
        print("Either the program or the test may be wrong, or a test may need a later stage.")
    if len(tests) > terms.get("most_tests", len(tests)):
        print(f"Only the first {terms['most_tests']} tests are marked.")
        return False
    return 0 < passed == len(tests)


def is_a_text_file(command: list[str]) -> bool:
    return len(command) == 1 and command[0].lower().endswith((".txt", ".md"))


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    terms = json.loads((CASES / "cases.json").read_text(encoding="utf-8"))
    command, tests = sys.argv[1:], None
    if "most_tests" in terms:
        command, tests = [], Path(command[0] if command else "tests.txt")
    elif "form" in terms and command and (command[1:2] == ["--"] or is_a_text_file(command)):
        command, tests = command[1:], Path(command[0])
    command = command[1:] if command[:1] == ["--"] else command
    if not (command or tests) or sys.argv[1:2] in (["-h"], ["--help"]):
        print(__doc__, file=sys.stderr)
        return 2
    if command:
        command[0] = shutil.which(command[0]) or command[0]
    if tests:
        return 0 if check_tests(tests, command, terms) else 1
    check = check_solver if "fields" in terms else check_program
    return 0 if check(command, terms) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BrokenPipeError:  # as after `| head`
        sys.exit(1)
    except OSError as error:
        print(f"Cannot use {error.filename}: {error.strerror}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
