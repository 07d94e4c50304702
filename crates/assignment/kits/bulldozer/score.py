"""Runs a solver's script on a field, for `check.py`."""

from __future__ import annotations

import re

STRIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
COMMAND = re.compile(r"l|r|q|a +[1-9][0-9]*")


def reachable(site: dict[tuple[int, int], str]) -> set[tuple[int, int]]:
    """The squares that protected trees do not wall in."""
    found: set[tuple[int, int]] = set()
    queue = [(0, 0)]
    for x, y in queue:
        if site.get((x, y), "T") != "T" and (x, y) not in found:
            found.add((x, y))
            queue += [(x + dx, y + dy) for dx, dy in STRIDES]
    return found


def score(field: str, script: str, best: int, options: list[str]) -> tuple[int, float]:
    """The script's total, and the share of full marks that it earns. Raises if it fails."""
    site = {(x, y): symbol for y, row in enumerate(field.split()) for x, symbol in enumerate(row)}
    uncleared = {square for square, symbol in site.items() if symbol in "ort"}
    cost_of_quitting, spent = 3 * len(uncleared), 0
    x, y, heading = -1, 0, 0
    for command in filter(None, map(str.strip, script.lower().splitlines())):
        if not COMMAND.fullmatch(command):
            raise ValueError(f"{command[:60]!r} is not a command")
        if command == "q":
            break
        spent += 1
        heading = (heading + (command == "r") - (command == "l")) % 4
        for to_go in reversed(range(int(command[1:] or 0))):
            x, y = x + STRIDES[heading][0], y + STRIDES[heading][1]
            if site.get((x, y), "T") == "T":
                raise ValueError(f"`{command}` leaves the map or reaches a protected tree")
            symbol = site[x, y] if (x, y) in uncleared else "o"
            spent += (1 if symbol == "o" else 2) + (2 if symbol == "t" and to_go else 0)
            uncleared.discard((x, y))
    if "clear-all" in options and uncleared & reachable(site):
        raise ValueError("the script leaves squares uncleared")
    total = spent + 3 * len(uncleared)
    if total <= best:
        return total, 1
    return total, (cost_of_quitting - total) / max(cost_of_quitting - best, 1)
