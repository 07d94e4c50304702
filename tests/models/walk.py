"""The turtle, written from a kit's statement alone. A test fills in `OWN_RULES`."""

import json
import sys

OWN_RULES = {}
RULES = {"turn": "right", "north": "up", "edge": "ends", **OWN_RULES}
NORTH = -1 if RULES["north"] == "up" else 1
STRIDES = {"N": (0, NORTH), "E": (1, 0), "S": (0, -NORTH), "W": (-1, 0)}
TURNS = "NESWN" if RULES["turn"] == "right" else "NWSEN"


def walk(settings, actions):
    x, y = settings["InitCoordinate"]["X"], settings["InitCoordinate"]["Y"]
    width, height = settings["FieldWidth"], settings["FieldHeight"]
    heading = settings["InitDirection"]
    for action in actions:
        if action == "r":
            heading = TURNS[TURNS.index(heading) + 1]
            continue
        next_x, next_y = x + STRIDES[heading][0], y + STRIDES[heading][1]
        if not (0 <= next_x < width and 0 <= next_y < height):
            if RULES["edge"] == "ends":
                return "Out of bounds!"
            if RULES["edge"] == "blocks":
                continue
            next_x, next_y = next_x % width, next_y % height
        x, y = next_x, next_y
        if {"X": x, "Y": y} == settings["ExitCoordinate"]:
            return "Success!"
        if {"X": x, "Y": y} in settings["MineCoordinates"]:
            return "Mine hit!"
    return "Still in danger!"


with open(sys.argv[1]) as field_file, open(sys.argv[2]) as script_file:
    field, script = json.load(field_file), script_file.read()
for number, line in enumerate(script.split(), 1):
    print(f"Sequence {number}: {walk(field, line)}")
