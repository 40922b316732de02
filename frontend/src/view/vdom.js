// Views describe elements, and `render` changes the document to match. Elements that stay are never rebuilt, so they
// keep their focus, scroll position and animations. Text only ever becomes a text node: nothing is parsed as HTML.

/**
 * @typedef {object} VNode
 * @property {string} key Tells it from its siblings, from one render to the next.
 * @property {Props} props
 * @property {Child[]} children
 * @property {() => Node} create
 * @property {string} [text]
 * @property {Node} [node]
 */

/** @typedef {VNode | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, any>} Props Attributes, `on…` handlers, `style` as an object, `key` and `onmount`. */

const LIVE_PROPERTIES = new Set(["checked", "value"]);

/** @type {WeakMap<Node, Map<string, VNode>>} */
const renderedChildren = new WeakMap();

/**
 * Describes an element, such as `h("button.primary", { onclick }, "Play")`.
 * @param {string} selector
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, ...rest } = props ?? {};
  rest.class = [...classes, rest.class].filter(Boolean).join(" ") || null;
  return {
    key: `${selector} ${key ?? rest.id ?? ""}`,
    props: rest,
    children,
    create: () => document.createElement(tag),
  };
}

/**
 * Describes a node that is drawn elsewhere, once for as long as its key stays the same.
 * @param {string} key
 * @param {() => Node} create
 * @returns {VNode}
 */
export function drawn(key, create) {
  return { key, props: {}, children: [], create };
}

/**
 * @param {Node} parent
 * @param {Child[]} children
 */
export function render(parent, children) {
  /** @type {(() => void)[]} */
  const mounts = [];
  patchChildren(parent, children, mounts);
  for (const mount of mounts) mount();
}

/**
 * @param {Node} parent
 * @param {Child[]} children
 * @param {(() => void)[]} mounts
 */
function patchChildren(parent, children, mounts) {
  const before = renderedChildren.get(parent) ?? new Map();
  const after = byKey(children);
  renderedChildren.set(parent, after);
  for (const [key, old] of before) {
    if (!after.has(key)) parent.removeChild(old.node);
  }

  let next = parent.firstChild;
  for (const [key, child] of after) {
    const node = patchNode(before.get(key), child, mounts);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {VNode | undefined} old
 * @param {VNode} child
 * @param {(() => void)[]} mounts
 */
function patchNode(old, child, mounts) {
  const node = old?.node ?? child.create();
  child.node = node;
  if (node instanceof HTMLElement) {
    patchProps(node, old?.props ?? {}, child.props);
    patchChildren(node, child.children, mounts);
    if (!old && child.props.onmount) mounts.push(() => child.props.onmount(node));
  } else if (child.text !== old?.text) {
    node.nodeValue = child.text ?? "";
  }
  return node;
}

/**
 * @param {HTMLElement} element
 * @param {Props} before
 * @param {Props} after
 */
function patchProps(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (name === "style") {
      for (const property of Object.keys({ ...before.style, ...value })) {
        if (value?.[property] !== before.style?.[property])
          element.style.setProperty(property, value?.[property] ?? "");
      }
    } else if (name.startsWith("on") || LIVE_PROPERTIES.has(name)) {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    } else if (value !== before[name]) {
      setAttribute(element, name, value);
    }
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else if (value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/**
 * Flattens children, drops the empty ones, and numbers those that share a key.
 * @param {Child[]} children
 * @param {Map<string, VNode>} found
 */
function byKey(children, found = new Map()) {
  for (const child of children) {
    if (Array.isArray(child)) {
      byKey(child, found);
    } else if (child || child === 0) {
      const vnode = typeof child === "object" ? child : textNode(String(child));
      let count = 0;
      while (found.has(`${vnode.key} ${count}`)) count += 1;
      found.set(`${vnode.key} ${count}`, vnode);
    }
  }
  return found;
}

/** @param {string} text */
function textNode(text) {
  return { ...drawn("#text", () => document.createTextNode("")), text };
}
