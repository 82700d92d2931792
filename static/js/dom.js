/** Building elements, and bringing a page in line with them. Strings always become text. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {(Child | Child[])[]} Children */
/** @typedef {Record<string, string | number | false | null | undefined>} Attributes */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {string} selector A tag and its classes, such as `p.note`.
 * @param {Attributes} attributes Those that are false or missing are left out.
 * @param {Children} children
 */
export function el(selector, attributes = {}, ...children) {
  const [tag = "", ...classes] = selector.split(".");
  const element = ["svg", "use", "text"].includes(tag)
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
  /** @type {Attributes} */
  const all = { ...attributes, class: [...classes, attributes.class].filter(Boolean).join(" ") };
  for (const [name, value] of Object.entries(all)) {
    if (value || value === 0) setAttribute(element, name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Give `parent` these children, but reuse the elements in place, so that focus, scrolling and a
 * finger's hold survive. An element whose `data-key` has changed is replaced.
 * @param {Element} parent
 * @param {Children} children
 */
export function update(parent, ...children) {
  const wanted = nodes(children);
  wanted.forEach((node, index) => {
    // When one keyed element goes or comes, its neighbours stay as they are.
    const [here, next] = [parent.childNodes[index], parent.childNodes[index + 1]];
    if (here && !sharesKey(here, node) && sharesKey(next, node)) here.remove();
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (!sharesKey(old, node) && sharesKey(old, wanted[index + 1])) old.before(node);
    else if (old.isEqualNode(node)) return;
    else if (old instanceof Element && node instanceof Element && kind(old) === kind(node)) {
      copyAttributes(node, old);
      update(old, [...node.childNodes]);
    } else old.replaceWith(node);
  });
  for (const extra of [...parent.childNodes].slice(wanted.length)) extra.remove();
}

/**
 * An element that the page is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * The element at or around an event's target that matches `selector`.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function hit({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/** @param {Children} children */
function nodes(children) {
  return children.flat().flatMap((child) => {
    if (!child) return [];
    return typeof child === "string" ? new Text(child) : child;
  });
}

/** @param {Element} element */
function kind(element) {
  return `${element.tagName} ${element.getAttribute("data-key")}`;
}

/**
 * @param {Node | undefined} one
 * @param {Node | undefined} other
 */
function sharesKey(one, other) {
  if (!(one instanceof Element && other instanceof Element)) return false;
  return one.hasAttribute("data-key") && kind(one) === kind(other);
}

/**
 * @param {Element} from
 * @param {Element} to
 */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) setAttribute(to, name, value);
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  // The Content-Security-Policy refuses a style attribute, but not the style object.
  if (name === "style" && element instanceof HTMLElement) element.style.cssText = value;
  else element.setAttribute(name, value);
}
