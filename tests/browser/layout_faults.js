// Runs in the page, and lists whatever is out of reach, cut off or in the way on the top screen or panel.
window.layoutFaults = async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const faults = [];
  const scope = document.querySelector("dialog:last-of-type") ?? document.querySelector("main");
  const all = (selector) =>
    [...scope.querySelectorAll(selector)].filter((element) => element.checkVisibility({ visibilityProperty: true }));
  const name = (element) => element.ariaLabel ?? (element.textContent.slice(0, 30) || element.className);
  const box = (element) => element.getBoundingClientRect();
  const isOnScreen = ({ left, top, right, bottom }) =>
    left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isHitAt = (element, x, y) => element.contains(document.elementFromPoint(x, y));

  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");

  for (const element of all(
    ".panel-body, .lobby-body, .desk-body, .room-body, .button, .choice, .line, .controls, .scoreboard, .plaque, .spot",
  )) {
    if (element.scrollWidth > element.clientWidth + 1) faults.push(`${name(element)} is too wide for its box`);
  }

  for (const control of all("button, input, summary").filter((element) => !element.closest("[inert]"))) {
    if (control.closest(".panel-body, .lobby-body, .desk-body, .room-body"))
      control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = box(control);
    if (!isOnScreen(box(control)) || !isHitAt(control, x + width / 2, y + height / 2))
      faults.push(`${name(control)} is out of reach`);
  }

  for (const card of all("[data-card]:not([inert] *)")) {
    const { x, y, height } = box(card);
    if (![0.5, 22, 43].every((across) => isHitAt(card, x + across, y + height / 2)))
      faults.push(`${name(card)} has no 44 px target`);
  }

  const leastPx = Math.min(innerWidth, innerHeight) >= 600 ? 16 : 12;
  const hasText = (element) => element.childElementCount === 0 && element.textContent.trim();
  for (const element of all(":not(.spoken, .spoken *, .chart .point)").filter(hasText)) {
    if (Number.parseFloat(getComputedStyle(element).fontSize) < leastPx - 0.01)
      faults.push(`${name(element)} is under ${leastPx} px`);
  }

  if (scope.matches(".table")) {
    const shown = all(
      ".card, .line, .table:not(.replay) .line > *, .deadwood, .corner p, .notice, .caption, .bracket, .plaque, .tracker, .discards",
    );
    for (const element of shown) {
      if (!isOnScreen(box(element))) faults.push(`${name(element)} is cut off`);
      const controls = all(".button, .scoreboard, .pile").filter(
        (control) => !control.contains(element) && !element.contains(control),
      );
      for (const control of controls.filter((other) => overlap(box(element), box(other))))
        faults.push(`${name(element)} overlaps ${name(control)}`);
    }
  }
  return faults;
};
