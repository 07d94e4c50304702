"""Runs a solver's script on a field, for `check.py`."""

from __future__ import annotations

import json

STRIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def square(coordinate: dict[str, int]) -> tuple[int, int]:
    return coordinate["X"], coordinate["Y"]


def score(field: str, script: str, best: int, options: list[str]) -> tuple[int, float]:
    """The script's length, and the share of full marks that it earns. Raises if it fails."""
    settings = json.loads(field)
    mines = {square(mine) for mine in settings.get("MineCoordinates", [])}
    portals = {}
    for one, other in settings.get("PortalCoordinates", []):
        portals[square(one)], portals[square(other)] = square(other), square(one)
    x, y = square(settings["InitCoordinate"])
    heading = "NESW".index(settings["InitDirection"])
    actions = "".join(script.lower().split())
    if set(actions) - set("mr") or len(script.strip().splitlines()) > 1:
        raise ValueError("the script must be one line of the letters m and r")
    for number, action in enumerate(actions, 1):
        if action == "r":
            heading = (heading + 1) % 4
            continue
        x, y = x + STRIDES[heading][0], y + STRIDES[heading][1]
        if (x, y) == square(settings["ExitCoordinate"]):
            return len(actions), best / len(actions)
        if not (0 <= x < settings["FieldWidth"] and 0 <= y < settings["FieldHeight"]):
            raise ValueError(f"action {number} leaves the field")
        if (x, y) in portals:
            x, y = portals[x, y]
        elif (x, y) in mines:
            raise ValueError(f"action {number} hits a mine")
    raise ValueError("the script ends before the exit")
