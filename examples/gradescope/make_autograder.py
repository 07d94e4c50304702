#!/usr/bin/env python3
"""Makes a Gradescope autograder from a folder that `clearway assign` has made."""

from __future__ import annotations

import argparse
import codecs
import csv
import io
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

# Gradescope runs this once, as it builds the autograder.
SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"
chmod +x clearway
./clearway --version
"""

# Ubuntu 22.04's default JDK is 11, which refuses much that students write.
SETUP_FOR_PROGRAMS = """\
for tool in bwrap python3 javac c++ node; do
    command -v "$tool" >/dev/null && continue
    apt-get update
    jdk=$(apt-cache search --names-only '^openjdk-[0-9]+-jdk-headless$' | cut -d ' ' -f 1 | sort -V | tail -n 1)
    DEBIAN_FRONTEND=noninteractive apt-get install --yes bubblewrap python3 "$jdk" g++ nodejs
done
"""

# The statement names the versions on the instructor's machine, so none here may be older.
SETUP_FOR_VERSIONS = """\
export PATH="$PWD/languages/bin:$PATH"
older() {
    local need tool package version installed
    for need in NEEDS; do
        IFS=: read -r tool package version <<<"$need"
        installed=$("$tool" --version 2>&1 | grep -oE '[0-9]+(\\.[0-9]+)+' | head -n 1) || true
        printf '%s\\n' "$version" "$installed" | sort -VC || echo "$package=$version"
    done
}
if [ -n "$(older)" ]; then
    installer=$(command -v micromamba || command -v mamba || echo /opt/miniforge/bin/mamba)
    if [ ! -x "$installer" ]; then
        curl -fsSL -o /tmp/miniforge.sh https://github.com/conda-forge/miniforge/releases/latest/download/Miniforge3-Linux-x86_64.sh
        bash /tmp/miniforge.sh -b -p /opt/miniforge
    fi
    older | xargs "$installer" create --quiet --yes --channel conda-forge --prefix /opt/clearway-languages
    ln -sfn /opt/clearway-languages languages
    hash -r
fi
if [ -n "$(older)" ]; then
    echo "These are older here than the statement says, so nothing would be marked fairly: $(older)" >&2
    exit 1
fi
"""
# Each language's tool, its package on conda-forge, and how many parts of its version count.
LANGUAGES = [("python3", "python", 2), ("javac", "openjdk", 1), ("g++", "gxx", 1), ("node", "nodejs", 1)]
# It runs this for each submission, in a container of its own.
RUN = """\
#!/usr/bin/env bash
set -euo pipefail
cd "${AUTOGRADER:-/autograder}"
mkdir -p results
grade=(source/clearway EXERCISE grade source/assignment submission --format gradescope --output results/results.json)
"""

RUN_FOR_PROGRAMS = """\
[ ! -d source/languages ] || PATH="$(readlink -f source/languages)/bin:$PATH"
if ! bwrap --unshare-all --ro-bind / / --proc /proc true; then
    echo "This container does not allow a sandbox, so the program runs as a user who cannot read the assignment."
    chmod go-rwx .
    grade+=(--no-sandbox --user nobody)
fi
"""

# What marking reads of an assignment's folder, and of its exceptions file.
NEEDED = ["assignment.toml", "students.toml", "fields", "cases"]
DECIDING = ["student", "mark", "late", "work", "adjust", "entry"]
# Editors' own files begin with a dot or have a tilde.
LIKE_EXCEPTIONS = r"(?![.~]).*ex[a-z]*ption.*(?<!~)"


class Refusal(Exception):
    """Why no autograder is made."""


def read_setting(assignment: str, key: str) -> str | None:
    """A word at the top of assignment.toml. Python has a reader for TOML only from 3.11."""
    found = re.search(rf"""^\s*{key}\s*=\s*["']([a-z]+)["']""", assignment, re.MULTILINE)
    return found[1] if found else None


def needed_versions() -> str:
    """Such as `python3:python:3.12`, for each language on this machine, which made the statement."""
    needs = []
    for tool, package, parts in LANGUAGES:
        names = [tool, "python", "py"] if tool == "python3" else [tool]
        for path in filter(None, map(shutil.which, names)):
            printed = subprocess.run([path, "--version"], capture_output=True, text=True, check=False).stdout
            if version := re.search(r"[0-9]+(\.[0-9]+)+", printed):
                needs.append(f"{tool}:{package}:{'.'.join(version[0].split('.')[:parts])}")
                break
    return " ".join(needs)


def read_binary(path: Path) -> bytes:
    """The binary for Linux, which `path` is or has in it as a wheel."""
    content = path.read_bytes()
    if path.suffix == ".whl":
        with zipfile.ZipFile(path) as wheel:
            content = b"".join(wheel.read(name) for name in wheel.namelist() if name.endswith("/scripts/clearway"))
    if not content.startswith(b"\x7fELF"):
        raise Refusal(f"{path} is not Clearway for Linux; give --clearway its manylinux wheel for x86_64")
    return content


def read_headings(line: str) -> tuple[str, list[str]] | None:
    """The delimiter and the headings, if the line has those of an exceptions file."""
    for delimiter in ",;\t":
        headings = [re.sub("[^a-z]", "", cell.lower()).rstrip("s") for cell in line.split(delimiter)]
        if "student" in headings and not any(cell.strip(' "\r\n').isdigit() for cell in line.split(delimiter)):
            return delimiter, headings
    return None


def read_exceptions(folder: Path) -> list[dict[str, str]]:
    """The lines of the exceptions file, with only the columns that decide a mark."""
    files = [path for path in folder.iterdir() if path.is_file() and re.fullmatch(LIKE_EXCEPTIONS, path.name.lower())]
    if not files:
        return []
    if [path.name.lower() for path in files] != ["exceptions.csv"]:
        raise Refusal(f"for Gradescope, the exceptions in {folder} must be one file, saved as exceptions.csv")
    content = files[0].read_bytes()
    text = content.decode("utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    lines, decisions = text.splitlines(keepends=True), []
    # Files may have been pasted together, each with headings of its own.
    sections = [(start, found) for start, line in enumerate(lines) if (found := read_headings(line))]
    ends = [start for start, _ in sections[1:]] + [len(lines)]
    titles = lines[: sections[0][0]] if sections else []
    if (text.strip() and not sections) or any(re.search("[,;\t]", title.strip(",;\t\r\n ")) for title in titles):
        raise Refusal(f"{files[0]} has no column `student`, or has rows above its headings")
    for (start, (delimiter, headings)), end in zip(sections, ends):
        try:
            rows = list(csv.reader(lines[start + 1 : end], delimiter=delimiter, strict=True))
        except csv.Error as error:
            raise Refusal(f"{files[0]} has a double quote without its partner: {error}") from error
        for row in rows:
            if len(row) > len(headings):
                raise Refusal(f"{files[0]} has a row with more cells than headings: {delimiter.join(row)}")
            cells = dict(zip(headings, row))
            decisions.append({column: cells.get(column, "").strip() for column in DECIDING})
    return [row for row in decisions if any(row[column] for column in DECIDING[1:])]


def assignment_files(folder: Path) -> dict[str, bytes]:
    """All that marking needs, by its path. Notes about students, kept results and reports stay behind."""
    decisions = read_exceptions(folder)
    corrected = [row["work"].replace("\\", "/") for row in decisions if row["work"]]
    files = {}
    for path in sorted(folder.rglob("*")):
        within = path.relative_to(folder)
        is_needed = within.parts[0].lower() in NEEDED or any(within.is_relative_to(part) for part in corrected)
        if path.is_file() and is_needed:
            files[within.as_posix()] = path.read_bytes()
    if decisions:
        text = io.StringIO()
        writer = csv.DictWriter(text, DECIDING)
        writer.writeheader()
        writer.writerows(decisions)
        files["exceptions.csv"] = text.getvalue().encode()
    return files


def autograder(folder: Path, binary: bytes) -> bytes:
    assignment = (folder / "assignment.toml").read_text(encoding="utf-8-sig")
    exercise = read_setting(assignment, "exercise")
    if exercise is None:
        raise Refusal(f"{folder / 'assignment.toml'} names no exercise")
    setup, run = SETUP, RUN.replace("EXERCISE", exercise)
    if read_setting(assignment, "task") in ("program", "solver"):
        setup += SETUP_FOR_PROGRAMS + SETUP_FOR_VERSIONS.replace("NEEDS", needed_versions())
        run += RUN_FOR_PROGRAMS

    programs = {"setup.sh": setup.encode(), "run_autograder": f'{run}"${{grade[@]}}"\n'.encode(), "clearway": binary}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, content in programs.items():
            entry = zipfile.ZipInfo(name)
            # A file that may be run on Unix, whatever system this is.
            entry.create_system, entry.external_attr = 3, 0o100755 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        for name, content in assignment_files(folder).items():
            archive.writestr(f"assignment/{name}", content)
    return packed.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the assignment")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the .zip to write")
    parser.add_argument(
        "--clearway",
        type=Path,
        default=shutil.which("clearway"),
        help="Clearway for Linux, as a wheel or a binary; by default the one on the PATH",
    )
    arguments = parser.parse_args()
    try:
        if arguments.clearway is None:
            raise Refusal("there is no clearway on the PATH; give --clearway")
        if arguments.output.exists():
            raise Refusal(f"will not write over {arguments.output}")
        arguments.output.write_bytes(autograder(arguments.folder, read_binary(arguments.clearway)))
    except (Refusal, OSError, UnicodeDecodeError, zipfile.BadZipFile) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
