// The bulldozer, by the classic rules.

const read = (path) => require("fs").readFileSync(path, "utf8").trim().split("\n");
const site = read(process.argv[2]).map((row) => [...row]);
let [x, y, dx, dy] = [-1, 0, 1, 0];
let [commands, fuel, felled, paint, isOver] = [0, 0, 0, 0, false];

for (const [letter, squares] of read(0).map((line) => line.split(" "))) {
  if (letter === "q" || isOver) break;
  commands++;
  if (letter === "l") [dx, dy] = [dy, -dx];
  if (letter === "r") [dx, dy] = [-dy, dx];
  for (let left = Number(squares ?? 0); left > 0; left--) {
    [x, y] = [x + dx, y + dy];
    const square = site[y]?.[x];
    if (square === undefined || square === "T") {
      [felled, isOver] = [Number(square === "T"), true];
      break;
    }
    fuel += "rt".includes(square) ? 2 : 1;
    if (square === "t" && left > 1) paint++;
    site[y][x] = "c";
  }
}

const items = [
  ["communication overhead", commands, 1],
  ["fuel usage", fuel, 1],
  ["uncleared squares", site.flat().filter((square) => "ort".includes(square)).length, 3],
  ["destruction of protected tree", felled, 10],
  ["paint damage to bulldozer", paint, 2],
];
console.log("Item Quantity Cost");
for (const [name, quantity, price] of items) console.log(name, quantity, quantity * price);
console.log("Total", items.reduce((sum, [, quantity, price]) => sum + quantity * price, 0));
