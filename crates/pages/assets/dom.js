// Small helpers for every page. Each page has an import map, in which `pages/` stands for this folder.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export const find = (selector, within = document) => /** @type {T} */ (within.querySelector(selector));

/**
 * Makes an element. Strings among the children stay text.
 * @param {string} tag An HTML tag, or an SVG one after `svg:`.
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {Node | string} label
 * @param {() => void} act
 * @param {Record<string, string | number>} attributes
 */
export function button(label, act, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

/**
 * Sets what stands in backticks as code.
 * @param {string} text
 */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));

/**
 * The JSON in an element of the page.
 * @param {string} id
 */
export const pageData = (id) => JSON.parse(find(`#${id}`).textContent ?? "");
