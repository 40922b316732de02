// Learn to play waits for the player's own presses, and meets a wrong one with the reason. It never touches a match.

/**
 * @import { Action, Keys } from "../../model/types.js"
 * @import { Scene } from "../../table/scene.js"
 * @import { Shell } from "../shell.js"
 * @import { Script } from "./script.js"
 */
import { declarations } from "../../model/position.js";
import { PACE_MS } from "../../model/settings.js";
import { cardNames } from "../../model/words/cards.js";
import { TableController } from "../../table/controller.js";
import { sceneOf } from "./script.js";

/** After this many wrong presses, the right one is pointed out. */
const SLIPS_BEFORE_HELP = 2;

export class Learning {
  index = 0;
  /** @type {string[]} */
  #picked = [];
  #slips = 0;
  #shell;
  #script;
  #table;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Shell} shell
   * @param {Script} script
   * @param {number} lesson The one to begin at, from 1.
   */
  constructor(shell, script, lesson) {
    this.#shell = shell;
    this.#script = script;
    this.lessons = script.steps.flatMap((step, index) => (step.lesson ? { name: step.lesson, index } : []));
    this.#table = new TableController(shell, {
      position: () => this.#position,
      opponent: () => script.opponent,
      admits: (move) => this.#admits(move),
      play: (action) => this.#judge(action),
      isStudy: true,
    });
    this.#show(this.lessons[lesson - 1]?.index ?? 0);
  }

  get step() {
    return this.#script.steps[this.index];
  }

  /** From 1. */
  get lesson() {
    return this.lessons.findLastIndex(({ index }) => index <= this.index) + 1;
  }

  get isFinished() {
    return this.index === this.#script.steps.length - 1;
  }

  /** @returns {Scene} */
  scene() {
    const { task, pressed, caption } = this.step;
    const { actions, selected, arrangement } = this.#table.scene();
    const scene = sceneOf(this.#script, this.step);
    const isHelped = this.#slips >= SLIPS_BEFORE_HELP;
    return {
      ...scene,
      ...(task?.move && { position: this.#position, arrangement }),
      selected,
      picked: task && !task.move ? this.#picked : undefined,
      pointed: isHelped ? task?.cards : undefined,
      pressed: isHelped ? task?.move : pressed,
      prompt: this.#table.remark ?? caption,
      actions: actions && {
        ...actions,
        select: (card) => this.press(card),
        offersMoveButtons: false,
        discardsOnSecondTap: false,
      },
    };
  }

  /** @returns {Keys} */
  keys() {
    const { speech } = this.#shell;
    return {
      ...this.#table.keys(),
      o: undefined,
      n: () => this.next(),
      h: () => speech.say(`You hold ${cardNames(this.scene().position.cards)}.`),
      t: () => speech.say(this.step.caption),
    };
  }

  next() {
    if (this.step.task) this.#slip(this.step.caption);
    else if (!this.isFinished) this.#show(this.index + 1);
  }

  back() {
    const index = this.#script.steps.findLastIndex((step, at) => at < this.index && !step.isBrief);
    if (index >= 0) this.#show(index);
  }

  /** @param {string} card */
  press(card) {
    const { task } = this.step;
    if (task?.move && task.cards) this.#table.select(card);
    else if (!task?.cards) this.#remind();
    else if (task.cards.includes(card)) this.#pick(card, task.cards);
    else this.#slip(task.wrong[card]);
  }

  leave() {
    clearTimeout(this.#timer);
  }

  /** A knock is declared for the player: the choice of a layout can wait for a match. */
  get #position() {
    const position = this.#script.positions[this.step.position];
    const isSmallest = (/** @type {(typeof position.knock_options)[number]} */ option) =>
      option === declarations(position, option.discard)[0];
    return { ...position, knock_options: position.knock_options.filter(isSmallest) };
  }

  /**
   * @param {string} card
   * @param {string[]} wanted
   */
  #pick(card, wanted) {
    this.#picked = [...new Set([...this.#picked, card])];
    this.#table.clear();
    this.#shell.sound.play("select");
    const left = wanted.length - this.#picked.length;
    if (left) this.#shell.speech.say(`Yes. ${left} more.`);
    else this.#show(this.index + 1);
  }

  /** @param {string} move */
  #admits(move) {
    const { task, untaught } = this.step;
    const { selected } = this.#table;
    if (!task?.move || untaught?.includes(move)) this.#remind();
    else if (move === "knock" && task.cards && selected && selected !== task.cards[0]) this.#slip(task.wrong[selected]);
    else return true;
    return false;
  }

  /** @param {Action} action */
  #judge(action) {
    const { task } = this.step;
    const move = action.action === "draw" ? action.source : action.action;
    const card = ("card" in action && action.card) || ("discard" in action && action.discard) || undefined;
    if (card && card !== task?.cards?.[0]) this.#slip(task?.wrong[card]);
    else if (move === task?.move) this.#show(this.index + 1);
    else this.#slip(task?.wrong[move]);
    // It was the right card, so it stays ready for the right button.
    if (this.#table.remark && card === task?.cards?.[0]) this.#table.selected = card ?? null;
  }

  #remind() {
    const { task, caption, isBrief } = this.step;
    if (task) this.#slip(caption);
    else if (!isBrief && !this.isFinished) this.#table.refuse(`${caption} Press Next to go on.`);
  }

  /** @param {string | undefined} reason */
  #slip(reason) {
    this.#slips += 1;
    this.#table.refuse(reason ?? this.step.caption);
  }

  /** @param {number} index */
  #show(index) {
    const { speech, sound, settings, router } = this.#shell;
    const [wasBrief, lesson] = [this.step.isBrief, this.lesson];
    clearTimeout(this.#timer);
    this.index = index;
    this.#picked = [];
    this.#slips = 0;
    this.#table.clear();
    const { title, caption, sound: effect, isBrief } = this.step;
    speech[wasBrief ? "add" : "say"](`${title}.`, caption);
    if (effect) sound.play(effect);
    if (isBrief) this.#timer = setTimeout(() => this.#show(index + 1), 2 * PACE_MS[settings.current.speed]);
    if (this.lesson !== lesson) router.rewrite(`/learn/${this.lesson}`);
  }
}
