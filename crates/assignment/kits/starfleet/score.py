"""Runs a solver's script on a field, for `check.py`."""

from __future__ import annotations

from string import ascii_letters

MOVES = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
VOLLEYS = {
    "alpha": [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    "beta": [(-1, 0), (0, -1), (0, 1), (1, 0)],
    "gamma": [(-1, 0), (0, 0), (1, 0)],
    "delta": [(0, -1), (0, 0), (0, 1)],
}


def score(field: str, script: str, best: int, options: list[str]) -> tuple[int, float]:
    """The script's score, and the share of full marks that it earns. Raises if it fails."""
    rows = field.split()
    mines = {
        (x, y): ascii_letters.index(symbol) + 1
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol != "."
    }
    count, volleys, moves = len(mines), 0, 0
    x, y = len(rows[0]) // 2, len(rows) // 2
    lines = (script.rstrip() if "ignore-trailing-blanks" in options else script).splitlines()
    for depth, line in enumerate(lines, 1):
        if not mines:
            return 1, 1 / best if best else 1
        words = line.lower().split()
        # A step has at most one word of each kind.
        if len(words) != sum(any(word in kind for word in words) for kind in (MOVES, VOLLEYS)):
            raise ValueError(f"line {depth} is not a step: {line[:60]!r}")
        for word in words:
            if word in MOVES:
                x, y, moves = x + MOVES[word][0], y + MOVES[word][1], moves + 1
            else:
                volleys += 1
                for dx, dy in VOLLEYS[word]:
                    mines.pop((x + dx, y + dy), None)
        if depth in mines.values():
            raise ValueError(f"the ship passes a mine in step {depth}")
    if mines:
        raise ValueError("the script ends with mines left")
    value = 10 * count - min(5 * volleys, 5 * count) - min(2 * moves, 3 * count)
    return value, value / best if best else 1
