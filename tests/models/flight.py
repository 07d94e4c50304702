"""Starfleet, written from a kit's statement alone. A test fills in `OWN_RULES`."""

import sys

OWN_RULES = {}
RULES = {
    "mine-points": 10,
    "volley-price": 5,
    "volley-cap": 5,
    "move-price": 2,
    "move-cap": 3,
    "alpha": [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    "beta": [(-1, 0), (0, -1), (0, 1), (1, 0)],
    "gamma": [(-1, 0), (0, 0), (1, 0)],
    "delta": [(0, -1), (0, 0), (0, 1)],
    **OWN_RULES,
}
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
MOVES = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


def draw(mines):
    across = max((abs(x) for x, _ in mines), default=0)
    down = max((abs(y) for _, y in mines), default=0)
    for y in range(-down, down + 1):
        row = (mines.get((x, y)) for x in range(-across, across + 1))
        print("".join("." if km is None else ("*" + LETTERS)[max(km, 0)] for km in row))


def fly(rows, lines):
    # The ship stays at (0, 0), and the mines move.
    mines = {
        (x - len(row) // 2, y - len(rows) // 2): LETTERS.index(square) + 1
        for y, row in enumerate(rows)
        for x, square in enumerate(row)
        if square != "."
    }
    count, volleys, moves = len(mines), 0, 0
    for number, line in enumerate(lines, 1):
        if not mines:
            return "pass (1)"
        print("Step", number)
        draw(mines)
        print(line)
        for word in line.split():
            if word in MOVES:
                dx, dy = MOVES[word]
                mines = {(x - dx, y - dy): km for (x, y), km in mines.items()}
                moves += 1
            else:
                for dx, dy in RULES[word]:
                    mines.pop((dx, dy), None)
                volleys += 1
        mines = {square: km - 1 for square, km in mines.items()}
        draw(mines)
        if 0 in mines.values():
            break
    score = count * RULES["mine-points"]
    score -= min(volleys * RULES["volley-price"], count * RULES["volley-cap"])
    score -= min(moves * RULES["move-price"], count * RULES["move-cap"])
    return "fail (0)" if mines else f"pass ({score})"


with open(sys.argv[1]) as field, open(sys.argv[2]) as script:
    print(fly(field.read().splitlines(), script.read().splitlines()))
