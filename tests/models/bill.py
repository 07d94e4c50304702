"""Bulldozer site clearing, written from the kit's statement alone."""

import sys
from pathlib import Path

FUEL = {"o": 1, "r": 2, "t": 2, "cleared": 1}

rows = Path(sys.argv[1]).read_text().splitlines()
site = {(x, y): square for y, row in enumerate(rows) for x, square in enumerate(row)}
x, y, across, down = -1, 0, 1, 0
commands = fuel = protected = paint = 0
has_ended = False
for line in sys.stdin:
    letter, *number = line.split()
    if letter == "q" or has_ended:
        break
    commands += 1
    if letter == "l":
        across, down = down, -across
    if letter == "r":
        across, down = -down, across
    for left in reversed(range(int(number[0]) if number else 0)):
        x, y = x + across, y + down
        square = site.get((x, y))
        if square not in FUEL:
            protected, has_ended = int(square == "T"), True
            break
        fuel += FUEL[square]
        paint += square == "t" and left > 0
        site[x, y] = "cleared"

items = [
    ("communication overhead", commands, 1),
    ("fuel usage", fuel, 1),
    ("uncleared squares", sum(it in ("o", "r", "t") for it in site.values()), 3),
    ("destruction of protected tree", protected, 10),
    ("paint damage to bulldozer", paint, 2),
]
print("Item Quantity Cost")
for name, quantity, cost in items:
    print(name, quantity, quantity * cost)
print("Total", sum(quantity * cost for _, quantity, cost in items))
