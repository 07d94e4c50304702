"""Starfleet mine clearing."""

import string
import sys
from pathlib import Path

VOLLEYS = {
    "alpha": [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    "beta": [(-1, 0), (0, -1), (0, 1), (1, 0)],
    "gamma": [(-1, 0), (0, 0), (1, 0)],
    "delta": [(0, -1), (0, 0), (0, 1)],
}
MOVES = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


def draw(mines: dict[tuple[int, int], int], x: int, y: int, depth: int) -> None:
    across = max((abs(column - x) for column, _ in mines), default=0)
    down = max((abs(row - y) for _, row in mines), default=0)
    symbols = {square: ("*" + string.ascii_letters)[mines[square] - depth] for square in mines}
    for row in range(y - down, y + down + 1):
        columns = range(x - across, x + across + 1)
        print("".join(symbols.get((column, row), ".") for column in columns))


def result(rows: list[str], steps: list[str]) -> str:
    mines = {
        (x, y): string.ascii_letters.index(square) + 1
        for y, row in enumerate(rows)
        for x, square in enumerate(row)
        if square != "."
    }
    count, volleys, moves = len(mines), 0, 0
    x, y = len(rows[0]) // 2, len(rows) // 2
    for depth, step in enumerate(steps, 1):
        if not mines:
            return "pass (1)"
        print("Step", depth)
        draw(mines, x, y, depth - 1)
        print(step)
        for word in step.split():
            if word in MOVES:
                x, y, moves = x + MOVES[word][0], y + MOVES[word][1], moves + 1
            else:
                volleys += 1
                for across, down in VOLLEYS[word]:
                    mines.pop((x + across, y + down), None)
        draw(mines, x, y, depth)
        if depth in mines.values():
            return "fail (0)"
    score = 10 * count - 5 * min(volleys, count) - min(2 * moves, 3 * count)
    return "fail (0)" if mines else f"pass ({score})"


if __name__ == "__main__":
    field, script = (Path(path).read_text().splitlines() for path in sys.argv[1:])
    print(result(field, script))
