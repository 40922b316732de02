// A browser's translator swaps each text node for elements of its own, and Preact would go on writing to the nodes
// that it made. So Preact is left no text nodes to keep: all text is the `textContent` of some element.

/** @import { VNode } from "preact" */
import { Fragment, h, options } from "preact";

/** These have no `textContent` that Preact can set, and translators leave them alone. */
const SVG_TEXT = ["text", "tspan", "title"];

const isText = (/** @type {unknown} */ child) => typeof child === "string" || typeof child === "number";
const isNothing = (/** @type {unknown} */ child) => child === null || child === undefined || typeof child === "boolean";

export function keepTextInElements() {
  const next = options.vnode;
  options.vnode = (/** @type {VNode<any>} */ vnode) => {
    const { type, props } = vnode;
    const isElement = typeof type === "string" && !SVG_TEXT.includes(type);
    if ((isElement || type === Fragment) && !isNothing(props.children)) {
      const children = [props.children].flat(Number.POSITIVE_INFINITY);
      const texts = children.filter(isText);
      if (isElement && texts.length && children.every((child) => isText(child) || isNothing(child))) {
        props.textContent = texts.join("");
        props.children = undefined;
      } else if (texts.length) {
        props.children = wrapped(props.children);
      }
    }
    next?.(vnode);
  };
}

/**
 * Each run of text becomes one span. Every child keeps its index, by which Preact tells siblings apart.
 * @param {any} children
 * @returns {any}
 */
function wrapped(children) {
  if (!Array.isArray(children)) return isText(children) ? span(String(children)) : children;
  return children.map((child, index) => {
    if (!isText(child)) return wrapped(child);
    if (isText(children[index - 1])) return null;
    const end = children.findIndex((other, at) => at > index && !isText(other));
    return span(children.slice(index, end < 0 ? undefined : end).join(""));
  });
}

/** @param {string} text A space alone must not become a cell of its parent's grid. */
function span(text) {
  return text ? h("span", { class: text.trim() ? undefined : "space", textContent: text }) : null;
}
