"""Runs a program on many cases in one process. Each line that comes in is a run, and so is each that goes out."""

import contextlib
import functools
import io
import json
import sys
import traceback

compiled = functools.lru_cache(compile)

for request in map(json.loads, sys.__stdin__):
    files = {"field": request["field"], "script": request["script"]}
    sys.argv, sys.stdin = ["main.py", *files], io.StringIO(request["script"])
    out, errors = io.StringIO(), ""
    with contextlib.redirect_stdout(out):
        try:
            names = {"open": lambda name, files=files: io.StringIO(files[name])}
            exec(compiled(request["source"], "main.py", "exec"), names)  # noqa: S102
        except Exception:  # noqa: BLE001
            errors = traceback.format_exc()
    print(json.dumps([out.getvalue(), errors]), flush=True)
