// Sorts the rows by the column whose heading is clicked.

const headings = [...document.querySelectorAll(".rows thead th")];
const body = /** @type {HTMLTableSectionElement} */ (document.querySelector(".rows tbody"));
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {Element} heading
 * @param {number} column
 */
function sortBy(heading, column) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const isNumber = heading.classList.contains("number");
  const keyed = [...body.rows].map((row) => ({ row, text: row.cells[column].textContent ?? "" }));
  keyed.sort((one, other) => {
    // A row with no mark is no zero. It comes after the marks either way.
    if (isNumber && (!one.text || !other.text)) return Number(!one.text) - Number(!other.text);
    return sign * (isNumber ? Number(one.text) - Number(other.text) : collator.compare(one.text, other.text));
  });
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => sortBy(heading, column));
});
