/**
 * A decorative SVG element. The markup is always our own, never a user's text.
 * @param {string} className @param {string} viewBox @param {string} markup
 * @returns {SVGSVGElement}
 */
export function svg(className, viewBox, markup) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  element.setAttribute("class", className);
  element.setAttribute("viewBox", viewBox);
  element.setAttribute("aria-hidden", "true");
  element.innerHTML = markup;
  return element;
}
