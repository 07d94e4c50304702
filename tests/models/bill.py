"""The bulldozer, written from a kit's statement alone. A test fills in `OWN_RULES`."""

import sys

OWN_RULES = {}
RULES = {
    "command-price": 1,
    "fuel-price": 1,
    "uncleared-price": 3,
    "protected-tree-price": 10,
    "paint-price": 2,
    "plain-fuel": 1,
    "rock-fuel": 2,
    "tree-fuel": 2,
    "cleared-fuel": 1,
    **OWN_RULES,
}
FUEL = {"o": "plain-fuel", "r": "rock-fuel", "t": "tree-fuel", "c": "cleared-fuel"}

with open(sys.argv[1]) as map_file:
    rows = map_file.read().split()
site = {complex(x, y): square for y, row in enumerate(rows) for x, square in enumerate(row)}
at, heading = -1, 1
commands = fuel = protected = paint = 0
is_over = False
for words in map(str.split, sys.stdin):
    if is_over or words == ["q"]:
        break
    commands += 1
    heading *= {"l": -1j, "r": 1j, "a": 1}[words[0]]
    for to_go in reversed(range(int(words[1]) if words[0] == "a" else 0)):
        at += heading
        square = site.get(at)
        if square in (None, "T"):
            protected, is_over = int(square == "T"), True
            break
        fuel += RULES[FUEL[square]]
        paint += square == "t" and to_go > 0
        site[at] = "c"

items = [
    ("communication overhead", commands, "command-price"),
    ("fuel usage", fuel, "fuel-price"),
    ("uncleared squares", sum(square in "ort" for square in site.values()), "uncleared-price"),
    ("destruction of protected tree", protected, "protected-tree-price"),
    ("paint damage to bulldozer", paint, "paint-price"),
]
print("Item Quantity Cost")
for name, quantity, price in items:
    print(name, quantity, quantity * RULES[price])
print("Total", sum(quantity * RULES[price] for _, quantity, price in items))
