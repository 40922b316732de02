// The table, drawn from any scene. It owns the layout, dragging, the order of focus and motion, and knows no match.

/**
 * @import { ComponentChildren } from "preact"
 * @import { Box } from "./geometry.js"
 * @import { Scene } from "./scene.js"
 */
import { Component, createRef } from "preact";
import { movedTo } from "../model/arrangement.js";
import { withCards } from "../ui/cards.jsx";
import { classes } from "../ui/controls.jsx";
import { CallNotices } from "../ui/notices.jsx";
import { Controls } from "./controls.jsx";
import { followDrag, handCards } from "./drag.js";
import { Banner, Spread } from "./ending.jsx";
import { Fan } from "./fan.jsx";
import { moveFocus } from "./focus-order.js";
import { Hand } from "./hand.jsx";
import { Motion } from "./motion.js";
import { NoticePlace } from "./notice-place.jsx";
import { Piles } from "./piles.jsx";
import { Scoreboard } from "./scoreboard.jsx";

/**
 * @typedef {object} Props
 * @property {Scene} scene
 * @property {ComponentChildren} [corner] Opposite the score.
 * @property {ComponentChildren} [plaque] In place of the score.
 * @property {ComponentChildren} [notices]
 * @property {ComponentChildren} [aside] Beside the piles.
 * @property {ComponentChildren} [more] At the end of the line.
 * @property {ComponentChildren} [buttons] In place of Discard and Knock.
 * @property {string} [look] A class for the table. "replay" gives the line room for a few sentences.
 * @property {() => void} [onScore] The score was pressed.
 * @property {() => void} [onFelt] Something was pressed that isn't a button.
 */

/** @typedef {{box: Box | null, preview: string[] | null}} State `preview` is the order while a card is dragged. */

/** @extends {Component<Props, State>} */
export class Table extends Component {
  /** @type {State} */
  state = { box: null, preview: null };
  /** @type {import("preact").RefObject<HTMLElement | null>} */
  #main = createRef();
  #motion = new Motion();
  #mounted = new AbortController();
  /** @type {string | undefined} The upcard when a pointer came down on a pile, until its click. */
  #seen;

  get #element() {
    return /** @type {HTMLElement} */ (this.#main.current);
  }

  componentDidMount() {
    const { signal } = this.#mounted;
    const hand = /** @type {HTMLElement} */ (this.#element.querySelector("[data-hand]"));
    const observer = new ResizeObserver(() => this.#measure(hand));
    observer.observe(hand);
    signal.addEventListener("abort", () => observer.disconnect());
    this.#measure(hand);
    document.addEventListener("keydown", (event) => this.#onArrow(event), { signal, capture: true });
  }

  componentWillUnmount() {
    this.#mounted.abort();
  }

  getSnapshotBeforeUpdate() {
    this.#motion.look(this.#element);
    return null;
  }

  componentDidUpdate() {
    if (this.state.box) this.#motion.follow(this.#element, this.props.scene);
  }

  /** @param {HTMLElement} hand The stylesheet decides its size, and the cards are laid out from that. */
  #measure(hand) {
    const { clientWidth: width, clientHeight: height } = hand;
    const root = document.documentElement;
    root.style.setProperty("--hand-top", `${hand.offsetTop}px`);
    if (!width || (width === this.state.box?.width && height === this.state.box.height)) return;
    this.setState({ box: { width, height, rem: Number.parseFloat(getComputedStyle(root).fontSize) } });
  }

  #order() {
    return handCards(this.#element).map((element) => element.dataset.card ?? "");
  }

  /**
   * @param {string} card
   * @param {number} step
   */
  #moveBy(card, step) {
    const order = this.#order();
    const index = order.indexOf(card) + step;
    if (order[index]) this.props.scene.actions?.reorder(movedTo(order, card, index), card);
  }

  /**
   * @param {"stock" | "upcard"} source
   * @param {boolean} isKey
   */
  #draw(source, isKey) {
    const seen = isKey ? undefined : this.#seen;
    // A screen reader's click may come with no pointer before it.
    this.#seen = undefined;
    this.props.scene.actions?.draw(source, seen);
  }

  /** @param {KeyboardEvent} event */
  #onArrow(event) {
    const { key, shiftKey, ctrlKey, altKey, metaKey } = event;
    const target = /** @type {HTMLElement} */ (event.target);
    const isOurs = key?.startsWith("Arrow") && !(ctrlKey || altKey || metaKey) && !target.matches("input, textarea");
    if (!isOurs || !this.props.scene.actions || document.querySelector("dialog")) return;
    event.preventDefault();
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (shiftKey && step && target.dataset.card) this.#moveBy(target.dataset.card, step);
    else moveFocus(this.#element, key);
  }

  /** @param {PointerEvent} event */
  #onPointerDown(event) {
    const { position, actions } = this.props.scene;
    const seen = position.phase === "draw" ? position.discard_pile.at(-1) : "";
    this.#seen = /** @type {Element} */ (event.target).closest("[data-pile]") ? seen : undefined;
    if (!actions) return;
    const now = () => this.props.scene.actions;
    /** @type {string[] | null} A quick drag can end before the state has been rendered. */
    let preview = null;
    followDrag(event, this.#element, {
      preview: (card, index) => {
        preview = index === null ? null : movedTo(this.#order(), card, index);
        this.setState({ preview });
      },
      place: (card) => {
        if (preview) now()?.reorder(preview, card);
        this.setState({ preview: null });
      },
      draw: (source) => now()?.draw(source, seen),
      discard: (card) => this.props.scene.position.cards.includes(card) && now()?.discard(card),
    });
  }

  render() {
    const { scene, corner, plaque, notices, aside, more, buttons, look, onScore, onFelt } = this.props;
    const { position, actions, selected, ending } = scene;
    const move = actions?.offersMoveButtons && selected ? this.#moveBy.bind(this, selected) : undefined;
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: what a press on the felt does, a button does too
      <main
        ref={this.#main}
        class={classes("table", look, !actions && !ending && "watched", move && "arranging", ending && "ending")}
        tabindex={-1}
        aria-busy={scene.isBusy}
        data-phase={position.phase}
        onPointerDown={(event) => this.#onPointerDown(event)}
        onClick={({ target }) => (/** @type {Element} */ (target).closest("button") ? null : onFelt?.())}
      >
        <h1 class="spoken">Gin Rummy against {scene.opponent}</h1>
        {plaque ?? <Scoreboard key={scene.deal} score={position.score} opponent={scene.opponent} open={onScore} />}
        <div class="corner">{corner}</div>
        <Fan scene={scene} />
        <NoticePlace>{notices || <CallNotices />}</NoticePlace>
        {!ending && aside}
        <Piles scene={scene} move={move} draw={(source, isKey) => this.#draw(source, isKey)} />
        {ending?.review && <Spread review={ending.review} laidOff={ending.laidOff} />}
        {ending && <Banner key={ending.banner.title} {...ending.banner} />}
        {/* In a replay it may scroll, which a keyboard must be able to do too. */}
        <p class="line" tabindex={look?.includes("replay") ? 0 : undefined}>
          <span class="said">
            {withCards(scene.said)}
            {scene.badge && [" ", scene.badge]}
          </span>{" "}
          <span class="prompt">{withCards(scene.prompt)}</span>
        </p>
        {more}
        <Hand scene={scene} box={this.state.box} preview={this.state.preview} />
        <Controls scene={scene} buttons={buttons} />
      </main>
    );
  }
}
