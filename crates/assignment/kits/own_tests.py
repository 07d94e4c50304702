"""Reads your own file of tests, for check.py. It knows their form, and none of the rules."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

PARTS = {
    **dict.fromkeys(["field", "settings", "map"], "field"),
    **dict.fromkeys(["script", "actions", "commands"], "script"),
    "result": "result",
}
HEADING = re.compile(r"(?:--|[\u2013\u2014])[-\u2013\u2014: ]*([^-\u2013\u2014: ].*?)[-\u2013\u2014: ]*")
# What a word processor makes of what was typed.
AS_TYPED = str.maketrans({"\u201c": '"', "\u201d": '"', "\u2026": "...", "\u00a0": " "})
LARGEST_PART = 4000


class Test:
    def __init__(self, name: str, line: int) -> None:
        self.name, self.line = name, line
        # Each part's lines, with their numbers.
        self.parts: dict[str, list[tuple[int, str]]] = {}
        self.faults: list[str] = []

    def text(self, part: str) -> str:
        return "".join(f"{line}\n" for _, line in self.parts[part])


def lines_in(path: Path) -> list[str]:
    data = path.read_bytes()
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    return re.split(r"\r\n|\r|\n", text.translate(AS_TYPED).rstrip())


def read(path: Path, form: dict[str, Any]) -> list[Test]:
    tests: list[Test] = []
    part: list[tuple[int, str]] = []
    for number, text in enumerate(lines_in(path), 1):
        line = text.strip()
        heading = HEADING.fullmatch(line)
        if heading and heading[1].lower() in PARTS and not tests:
            tests.append(Test("", number))  # The first test has lost its title.
        if line.startswith("==="):
            tests.append(Test(line.strip("= "), number))
            part = []
        elif heading and tests:
            part, name = [], PARTS.get(heading[1].lower())
            if not name:
                tests[-1].faults.append(f"line {number}: no part is called `{heading[1]}`")
            elif tests[-1].parts.setdefault(name, part) is not part:
                tests[-1].faults.append(f"line {number}: a second {name}; is a `===` missing?")
        elif not line.startswith("```"):
            part.append((number, line))

    # A bare line of signs may underline a title, or close a test.
    tests = [test for test in tests if test.name or test.parts]
    for number, test in enumerate(tests, 1):
        test.name = test.name or f"test {number}"
        lacking = [name for name in ("field", "script", "result") if name not in test.parts]
        test.faults += [f"line {test.line}: there is no line `--- {name}`" for name in lacking]
        test.faults = test.faults or tidy_field(test, form) + tidy_script(test, form)
    return tests


def tidy_field(test: Test, form: dict[str, Any]) -> list[str]:
    """Leaves the field as a program is given one, and returns its faults."""
    rows = test.parts["field"] = [(number, row) for number, row in test.parts["field"] if row]
    if not rows or len(test.text("field")) > LARGEST_PART:
        return [f"line {test.line}: the field must have from 1 to {LARGEST_PART} bytes"]
    if not form["row"]:
        return [f"line {rows[0][0]}: {fault}" for fault in settings_faults(test, form["keys"])]
    if rows[-1][0] - rows[0][0] >= len(rows):
        return [f"line {rows[0][0]}: the field has a blank line within it"]
    for number, row in rows:
        if not re.fullmatch(form["row"], row):
            return [f"line {number}: `{row}` has a sign that no square has"]
        if len(row) != len(rows[0][1]):
            return [f"line {number}: this row is not as long as the first"]
    return []


def settings_faults(test: Test, keys: list[str]) -> list[str]:
    try:
        settings = json.loads(test.text("field"))
        lacking = [f"there is no {key}" for key in keys if key not in settings]
        if lacking:
            return lacking
        squares = [value for key, value in settings.items() if key.endswith("Coordinate")]
        squares += settings.get("MineCoordinates", [])
        width, height = settings["FieldWidth"], settings["FieldHeight"]
        if not all(0 <= at["X"] < width and 0 <= at["Y"] < height for at in squares):
            return ["a square lies outside the field"]
    except (AttributeError, KeyError, TypeError, ValueError):
        return ["the settings are not JSON of the form that the statement gives"]
    if settings.get("RandomMines") or settings.get("PortalCoordinates"):
        return ["a test can use only what the statement describes"]
    return [] if test.text("script").strip() else ["the script has no action"]


def tidy_script(test: Test, form: dict[str, Any]) -> list[str]:
    """The same for the script."""
    lines = test.parts["script"] = [
        (number, " ".join(line.split("#")[0].lower().split()))
        for number, line in test.parts["script"]
        if not line.startswith("#")
    ]
    if len(test.text("script")) > LARGEST_PART:
        return [f"line {test.line}: the script has more than {LARGEST_PART} bytes"]
    return [
        f"line {number}: `{line}` is no line of a script"
        for number, line in lines
        if not re.fullmatch(form["line"], line)
    ]
