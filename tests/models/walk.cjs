// The turtle, by the classic rules.

const read = (path) => require("fs").readFileSync(path, "utf8");
const STRIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const field = JSON.parse(read(process.argv[2]));

function walk(actions) {
  const at = { ...field.InitCoordinate };
  const isHere = ({ X, Y }) => X === at.X && Y === at.Y;
  let heading = "NESW".indexOf(field.InitDirection);
  for (const action of actions) {
    if (action === "r") {
      heading = (heading + 1) % 4;
      continue;
    }
    at.X += STRIDES[heading][0];
    at.Y += STRIDES[heading][1];
    if (at.X < 0 || at.Y < 0 || at.X >= field.FieldWidth || at.Y >= field.FieldHeight) return "Out of bounds!";
    if (isHere(field.ExitCoordinate)) return "Success!";
    if (field.MineCoordinates.some(isHere)) return "Mine hit!";
  }
  return "Still in danger!";
}

read(process.argv[3]).trim().split("\n").forEach((line, index) => console.log(`Sequence ${index + 1}: ${walk(line)}`));
