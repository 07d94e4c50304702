// Starfleet, by the classic rules.

const read = (path) => require("fs").readFileSync(path, "utf8").split("\n").slice(0, -1);
const LETTERS = "*abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MOVES = { north: [0, -1], south: [0, 1], east: [1, 0], west: [-1, 0] };
const VOLLEYS = { alpha: "-1,-1 -1,1 1,-1 1,1", beta: "-1,0 0,-1 0,1 1,0", gamma: "-1,0 0,0 1,0", delta: "0,-1 0,0 0,1" };

const [rows, lines] = [read(process.argv[2]), read(process.argv[3])];
const [middleX, middleY] = [Math.floor(rows[0].length / 2), Math.floor(rows.length / 2)];
let mines = rows.flatMap((row, y) => [...row].map((square, x) => ({ x: x - middleX, y: y - middleY, km: LETTERS.indexOf(square) })));
mines = mines.filter(({ km }) => km > 0);

function draw() {
  const [across, down] = ["x", "y"].map((axis) => mines.map((mine) => Math.abs(mine[axis])).reduce((a, b) => Math.max(a, b), 0));
  for (let y = -down; y <= down; y++) {
    let row = "";
    for (let x = -across; x <= across; x++) row += LETTERS[mines.find((mine) => mine.x === x && mine.y === y)?.km] ?? ".";
    console.log(row);
  }
}

const count = mines.length;
let [step, volleys, moves] = [0, 0, 0];
while (step < lines.length && mines.length > 0 && mines.every(({ km }) => km > 0)) {
  console.log("Step", step + 1);
  draw();
  console.log(lines[step]);
  for (const word of lines[step].split(" ").filter((word) => word)) {
    if (word in MOVES) {
      mines = mines.map(({ x, y, km }) => ({ x: x - MOVES[word][0], y: y - MOVES[word][1], km }));
      moves++;
    } else {
      mines = mines.filter(({ x, y }) => !VOLLEYS[word].split(" ").includes(`${x},${y}`));
      volleys++;
    }
  }
  for (const mine of mines) mine.km--;
  draw();
  step++;
}
const score = step < lines.length ? 1 : 10 * count - Math.min(5 * volleys, 5 * count) - Math.min(2 * moves, 3 * count);
console.log(mines.length > 0 ? "fail (0)" : `pass (${score})`);
