// The playground's search for the best script, which can be stopped at any time.

import { button, find } from "pages/dom.js";
import { goalText } from "pages/practice/desk.js";
import { Searcher } from "pages/practice/module.js";

const SOLVE_SECONDS = 10;

const solver = new Searcher();
/** The best that was found for each field, so that a return to it loses nothing. @type {Map<string, Goal | undefined>} */
const foundSoFar = new Map();

/**
 * Of two results for one field, the value that is nearer the later one's bound is the better.
 * @param {Goal | undefined} earlier
 * @param {Goal | null} later
 */
function betterOf(earlier, later) {
  if (!earlier || !later) return later ?? earlier;
  const gap = (/** @type {Goal} */ { value }) => Math.abs(value - later.bound);
  return gap(later) <= gap(earlier) ? later : earlier;
}

/** @param {import("pages/practice/desk.js").Desk} desk */
export async function searchForGoal(desk) {
  const { puzzle } = desk;
  const line = find("#goal");
  let best = puzzle.goal ?? foundSoFar.get(puzzle.field);
  /** @param {string} otherwise What to say if there is no script. */
  const end = (otherwise) => {
    solver.cancel();
    puzzle.goal = best;
    foundSoFar.set(puzzle.field, best);
    line.textContent = best ? goalText(best) : otherwise;
    desk.check();
  };
  const stop = () => {
    end("The search was stopped before it found a script.");
    line.append(" ", button("Search again", () => desk.trying(() => searchForGoal(desk)), { class: "link" }));
  };
  if (best && !puzzle.goal) return best.value === best.bound ? end("") : stop();
  const status = document.createTextNode("Searching… ");
  line.replaceChildren(status, button("Stop", stop, { class: "link" }));
  const found = await solver.ask("solve", puzzle, { seconds: SOLVE_SECONDS }, ({ text, goal }) => {
    status.data = `Searching: ${text}. `;
    best = betterOf(best, goal);
    foundSoFar.set(puzzle.field, best);
  });
  best = betterOf(best, found.goal);
  end(`${found.status === "unsolvable" ? "This field cannot be solved" : "There is no best to show"}: ${found.reason}.`);
}
