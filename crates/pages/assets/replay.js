// The replay page: a player, and a choice among the runs in the page's data.

import { find, make, pageData } from "pages/dom.js";
import { Player } from "pages/player.js";

/** @type {Replay[]} */
const replays = pageData("replays");
const choices = replays.flatMap((replay) => replay.runs.map((run) => ({ replay, run })));
const sequence = /** @type {HTMLSelectElement} */ (find("#sequence"));
const player = new Player();

function showChoice() {
  const { replay, run } = choices[sequence.selectedIndex];
  player.load(replay, run, 0);
}

for (const { run } of choices) sequence.append(make("option", {}, `${run.title}: ${run.verdict}`));
sequence.hidden = choices.length === 1;
sequence.addEventListener("change", showChoice);
// Paper cannot be played, so it gets the end of the run.
window.addEventListener("beforeprint", () => player.goTo(player.end));
showChoice();
