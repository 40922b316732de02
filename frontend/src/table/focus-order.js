// Where an arrow key leads, among the piles and cards.

/** @typedef {{x: number, row: number}} Stop A stop's horizontal centre, and its row from the top. */

/**
 * Left and right go round all the stops in order. Up and down go to the nearest in the next row, round too.
 * @param {Stop[]} stops
 * @param {number} from
 * @param {string} key
 * @returns {number}
 */
export function nextStop(stops, from, key) {
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  if (key === "ArrowLeft" || key === "ArrowRight") return (from + step + stops.length) % stops.length;

  const rows = [...new Set(stops.map((stop) => stop.row))];
  const row = rows[(rows.indexOf(stops[from].row) + step + rows.length) % rows.length];
  const distance = (/** @type {Stop} */ stop) => Math.abs(stop.x - stops[from].x);
  const [nearest] = stops.filter((stop) => stop.row === row).sort((a, b) => distance(a) - distance(b));
  return stops.indexOf(nearest);
}

/**
 * @param {HTMLElement} table
 * @param {string} key
 */
export function moveFocus(table, key) {
  const elements = [
    .../** @type {NodeListOf<HTMLElement>} */ (table.querySelectorAll("[data-pile], [data-card]")),
  ].filter((element) => getComputedStyle(element).visibility === "visible");
  const from = elements.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const stops = elements.map((element) => {
    const { x, width } = element.getBoundingClientRect();
    return { x: x + width / 2, row: Number(element.dataset.row ?? -1) };
  });
  const entrance = elements.find((element) => element.dataset.home === "true") ?? elements[0];
  (from < 0 ? entrance : elements[nextStop(stops, from, key)]).focus();
}
