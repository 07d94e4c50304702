"""The Turtle minefield, written from the kit's statement alone."""

import json
import sys
from pathlib import Path

AHEAD = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def result(settings, actions):
    x, y = settings["InitCoordinate"]["X"], settings["InitCoordinate"]["Y"]
    across, down = AHEAD[settings["InitDirection"]]
    for action in actions.strip():
        if action == "r":
            across, down = -down, across
            continue
        x, y = x + across, y + down
        if not (0 <= x < settings["FieldWidth"] and 0 <= y < settings["FieldHeight"]):
            return "Out of bounds!"
        if {"X": x, "Y": y} == settings["ExitCoordinate"]:
            return "Success!"
        if {"X": x, "Y": y} in settings["MineCoordinates"]:
            return "Mine hit!"
    return "Still in danger!"


field, script = (Path(path).read_text() for path in sys.argv[1:])
print("Sequence 1:", result(json.loads(field), script))
