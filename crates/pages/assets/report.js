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
  const students = [...body.rows].filter((row) => !row.matches(".work"));
  const keyed = students.map((row) => {
    const next = row.nextElementSibling;
    return { rows: next?.matches(".work") ? [row, next] : [row], text: row.cells[column].textContent ?? "" };
  });
  keyed.sort((one, other) => {
    // A row with no mark is no zero. It comes after the marks either way.
    if (isNumber && (!one.text || !other.text)) return Number(!one.text) - Number(!other.text);
    return sign * (isNumber ? parseFloat(one.text) - parseFloat(other.text) : collator.compare(one.text, other.text));
  });
  body.replaceChildren();
  for (const { rows } of keyed) body.append(...rows);
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => sortBy(heading, column));
});
