#!/usr/bin/env python3
"""Makes a Gradescope autograder from a folder that `clearway assign` has made."""

from __future__ import annotations

import argparse
import io
import re
import shutil
import sys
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

SETUP_FOR_PROGRAMS = """\
for tool in bwrap python3 javac c++ node; do
    command -v "$tool" >/dev/null && continue
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes bubblewrap python3 default-jdk-headless g++ nodejs
done
"""

# It runs this for each submission, in a container of its own.
RUN = """\
#!/usr/bin/env bash
set -euo pipefail
cd "${AUTOGRADER:-/autograder}"
mkdir -p results
grade=(source/clearway EXERCISE grade source/assignment submission --format gradescope --output results/results.json)
"""

RUN_FOR_PROGRAMS = """\
if ! bwrap --unshare-all --ro-bind / / --proc /proc true; then
    echo "This container does not allow a sandbox, so the program runs without one."
    grade+=(--no-sandbox)
fi
"""

NOTE_FOR_PROGRAMS = (
    "note: where Gradescope's container allows no sandbox, a program can read the assignment and call Clearway, "
    "so mark the final hand-ins again on your own machine"
)


class Refusal(Exception):
    """Why no autograder is made."""


def read_setting(assignment: str, key: str) -> str | None:
    """A word at the top of assignment.toml. Python has a reader for TOML only from 3.11."""
    found = re.search(rf"""^\s*{key}\s*=\s*["']([a-z]+)["']""", assignment, re.MULTILINE)
    return found[1] if found else None


def read_binary(path: Path) -> bytes:
    """The binary for Linux, which `path` is or has in it as a wheel."""
    content = path.read_bytes()
    if path.suffix == ".whl":
        with zipfile.ZipFile(path) as wheel:
            content = b"".join(wheel.read(name) for name in wheel.namelist() if name.endswith("/scripts/clearway"))
    if not content.startswith(b"\x7fELF"):
        raise Refusal(f"{path} is not Clearway for Linux; give --clearway its manylinux wheel for x86_64")
    return content


def autograder(folder: Path, binary: bytes) -> bytes:
    assignment = (folder / "assignment.toml").read_text(encoding="utf-8-sig")
    exercise = read_setting(assignment, "exercise")
    if exercise is None:
        raise Refusal(f"{folder / 'assignment.toml'} names no exercise")
    setup, run = SETUP, RUN.replace("EXERCISE", exercise)
    if read_setting(assignment, "task") in ("program", "solver"):
        setup, run = setup + SETUP_FOR_PROGRAMS, run + RUN_FOR_PROGRAMS
        print(NOTE_FOR_PROGRAMS, file=sys.stderr)

    programs = {"setup.sh": setup.encode(), "run_autograder": f'{run}"${{grade[@]}}"\n'.encode(), "clearway": binary}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, content in programs.items():
            entry = zipfile.ZipInfo(name)
            # A file that may be run on Unix, whatever system this is.
            entry.create_system, entry.external_attr = 3, 0o100755 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        for path in sorted(folder.rglob("*")):
            within = path.relative_to(folder)
            # Kept results are this machine's, and are about other students.
            if path.is_file() and within.parts[0] != "results":
                archive.write(path, f"assignment/{within.as_posix()}")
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
