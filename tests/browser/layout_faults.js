// Runs in the page, and lists whatever is out of reach, cut off or in the way on the top screen or panel: as it
// stands, and then crowded with notices and with the longest texts, which longest_texts.js gives.
window.layoutFaults = async (longest) => {
  const frames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  await frames();
  const scope = document.querySelector("dialog:last-of-type") ?? document.querySelector("main");
  const SCROLLERS = ".panel-body, .lobby-body, .desk-body, .room-body";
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

  function* reachFaults() {
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) yield "the page scrolls";

    const boxes = ".button, .choice, .line, .controls, .scoreboard, .plaque, .spot, .notice, .banner";
    for (const element of all(`${SCROLLERS}, ${boxes}`).filter((each) => !each.matches(".banner.great")))
      if (element.scrollWidth > element.clientWidth + 1) yield `${name(element)} is too wide for its box`;

    for (const control of all("button, input, summary").filter((element) => !element.closest("[inert]"))) {
      if (control.closest(SCROLLERS)) control.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = box(control);
      if (!isOnScreen(box(control)) || !isHitAt(control, x + width / 2, y + height / 2))
        yield `${name(control)} is out of reach`;
    }

    for (const card of all("[data-card]:not([inert] *)")) {
      const { x, y, height } = box(card);
      if (![0.5, 22, 43].every((across) => isHitAt(card, x + across, y + height / 2)))
        yield `${name(card)} has no 44 px target`;
    }

    for (const text of all(".notice p"))
      if (box(text).width < 60 && box(text).height > 20) yield `${name(text)} is squeezed`;
    if (scope.matches(".table")) yield* tableFaults();
  }

  function* tableFaults() {
    const texts = all(".table:not(.replay) .line > *, .notice, .banner, .tracker, .discards");
    const controls = all(".button, .scoreboard, .pile");
    const cards = all(":is(.hand, .spread) .card");
    const boxes = new Map([...texts, ...controls, ...cards].map((element) => [element, box(element)]));
    for (const element of [...texts, ...all(".card, .line, .deadwood, .corner p, .caption, .bracket, .plaque")]) {
      const own = box(element);
      if (!isOnScreen(own)) yield `${name(element)} is cut off`;
      for (const other of texts.includes(element) ? [...controls, ...cards, ...texts] : controls) {
        if (overlap(own, boxes.get(other)) && !other.contains(element) && !element.contains(other))
          yield `${name(element)} overlaps ${name(other)}`;
      }
    }
    for (const more of all(".more")) {
      const [line] = all(".line");
      const isBelow = box(more).top > box(line).top + line.clientHeight - 1;
      if (!isBelow && all(".line > *").some((text) => overlap(box(text), box(more)))) yield "More covers the line";
    }
    if (scope.querySelector(".mode") && !all(".mode").length) yield "the mode isn't named";
  }

  function* textFaults() {
    const leastPx = Math.min(innerWidth, innerHeight) >= 600 ? 16 : 12;
    const hasText = (element) => element.childElementCount === 0 && element.textContent.trim();
    for (const element of all(":not(.spoken, .spoken *, .chart .point)").filter(hasText)) {
      if (Number.parseFloat(getComputedStyle(element).fontSize) < leastPx - 0.01)
        yield `${name(element)} is under ${leastPx} px`;
      // Whether it does so at this width is chance, so a mark that could begin a line is the fault.
      const isLoose = /^[.,:;!?]/.test(element.textContent) && getComputedStyle(element).textWrapMode !== "nowrap";
      if (isLoose && element.previousElementSibling?.matches(".chip, .term, .tied"))
        yield `${name(element)} can part from what it follows`;
    }
    for (const line of all(".replay .line"))
      if (line.scrollHeight > line.clientHeight + 2 && !all(".more").length) yield "the line is cut off, with no More";
  }

  /** What a panel is opened for must show with no scrolling. */
  function* foldFaults() {
    const wanted = ".name-prompt input, .panel-body > .tracker:first-child, #coach-terms.honour, .declarations .choice";
    for (const body of all(".panel-body")) {
      body.scrollTop = 0;
      for (const element of all(wanted).filter((each) => !each.matches(".choice ~ *")))
        if (box(element).bottom > box(body).bottom + 1) yield `${name(element)} is below the fold`;
    }
  }

  function made(markup) {
    return document.createRange().createContextualFragment(markup).firstChild;
  }

  /** As ui/notices.jsx draws it. */
  function notice(text, action) {
    const dismiss = '<button class="button round" aria-label="Dismiss"><svg class="icon"></svg></button>';
    return made(`<div class="notice"><p>${text}</p><button class="button">${action}</button>${dismiss}</div>`);
  }

  /** Copies stand in for the page's own elements, which are then put back untouched. */
  function lengthen(undo) {
    const texts = {
      ".corner .mode": longest.mode,
      ".table:not(.replay, .watched) .said": longest.said,
      ".table:not(.replay, .watched, .ending) .prompt": longest.prompt,
      ".table:not(.replay) .banner strong": longest.banner,
    };
    for (const [selector, text] of Object.entries(texts)) {
      for (const element of scope.querySelectorAll(selector)) {
        const copy = Object.assign(element.cloneNode(), { textContent: text });
        copy.style.setProperty("--letters", text.length);
        element.replaceWith(copy);
        undo.push(() => copy.replaceWith(element));
      }
    }
  }

  const hand = scope.querySelector("[data-hand]");
  let handHeight = hand?.offsetHeight;

  /** The table folds its notices in a microtask, and takes a frame only if the hand must be laid out again. */
  async function settled() {
    await null;
    if (hand?.offsetHeight !== handHeight) await frames();
    handHeight = hand?.offsetHeight;
  }

  /** Gives the faults with these notices showing, and the longest texts. */
  async function crowdedFaults(notices) {
    const undo = notices.map((each) => () => each.remove());
    if (!scope.querySelector(".notices")) {
      const list = made('<div class="notices"></div>');
      scope.querySelector(".panel-message")?.before(list);
      undo.push(() => list.remove());
    }
    scope.querySelector(".notices")?.append(...notices);
    lengthen(undo);
    await settled();
    const found = [...reachFaults()];
    for (const step of undo) step();
    await settled();
    return found;
  }

  const faults = new Set([...foldFaults(), ...reachFaults(), ...textFaults()]);
  const [call, news] = [notice(longest.call, "Go to the table"), notice(longest.notice, "Download")];
  // A table folds two notices that it might have shown singly. A panel shows only calls, and a question not even those.
  const isQuestion = ["confirm", "declare", "demo"].includes(scope.dataset.panel);
  const tableCrowds = [[call], [news, call]];
  const crowds = scope.matches(".table") ? tableCrowds : isQuestion ? [] : [scope.matches("main") ? [news] : [call]];
  const crowded = [];
  for (const notices of crowds) crowded.push(...(await crowdedFaults(notices)));
  return [...faults, ...new Set(crowded.filter((fault) => !faults.has(fault)).map((fault) => `crowded, ${fault}`))];
};
