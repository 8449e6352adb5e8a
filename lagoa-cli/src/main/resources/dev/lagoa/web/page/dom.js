// Elements are only ever made here, from nodes and text: nothing is parsed as HTML.

/** @typedef {Record<string, string | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * Makes an element. An attribute whose value is a function listens to the event of its name.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes | string} [attributes] or just its classes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  describe(element, attributes);
  return fill(element, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes | string} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  describe(element, attributes);
  return fill(element, children);
}

/**
 * Replaces what an element holds.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/**
 * Like `fill`, but leaves an element that would look the same, and with it the focus and the selection.
 * @param {Element} element @param {Child[]} children
 */
export function refresh(element, ...children) {
  const next = fill(/** @type {Element} */ (element.cloneNode(false)), children);
  if (!next.isEqualNode(element)) element.replaceChildren(...next.childNodes);
}

/** @param {Element} element @param {Attributes | string} attributes */
function describe(element, attributes) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value || value === "") element.setAttribute(name, value === true ? "" : value);
  }
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  return child ? [child] : [];
}
