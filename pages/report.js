// Sorts the rows by the column whose heading is clicked.

const headings = [...document.querySelectorAll("thead th")];
const body = /** @type {HTMLTableSectionElement} */ (document.querySelector("tbody"));
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {Element} heading
 * @param {number} column
 */
function sortBy(heading, column) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  /** @type {(one: string, other: string) => number} */
  const compare = heading.classList.contains("number")
    ? (one, other) => Number(one || -1) - Number(other || -1)
    : collator.compare;
  const keyed = [...body.rows].map((row) => ({ row, text: row.cells[column].textContent ?? "" }));
  keyed.sort((one, other) => sign * compare(one.text, other.text));
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => sortBy(heading, column));
});
