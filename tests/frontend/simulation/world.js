// Two devices of one person, one of them with two tabs, and a friend: the real data layer, against a real server,
// over a network that the simulation decides. Time is virtual, and requests reach the server one at a time.

import { isInPlay } from "../../../frontend/src/data/index.js";
import { Profile } from "../support/profile.js";
import { isLongPoll, nextAction, settle, Tab } from "../support/tab.js";
import { Witness } from "./witness.js";

const CHOICES = [
  { opponent: "learner", mode: "numbered", number: 141 },
  { opponent: "learner", mode: "practice" },
  { opponent: "learner", mode: "ranked" },
];
/** What becomes of a request in each weather. */
const FATES = {
  clear: ["answered"],
  down: ["lost"],
  frozen: ["late"],
  deaf: ["reply lost"],
  stormy: ["answered", "answered", "answered", "answered", "lost", "reply lost", "late", "reply late", "repeated"],
};
export const WEATHERS = Object.keys(FATES);
const HOUR_MS = 3_600_000;

export class World {
  now = 0;
  /** Two tabs of the phone, the tablet, and the friend. */
  tabs = [];
  isLinked = false;
  #timers = new Set();
  /** Requests and replies that are still on their way. */
  #late = [];
  /** Long polls, which the simulation answers when it chooses. */
  #polls = [];
  #line = Promise.resolve();
  #hasBackup = false;
  /** A database that is lost before every device has heard of an erasure can't keep it. */
  #isErasureUnheard = false;

  constructor(server, python, random) {
    Object.assign(this, { server, python, random, witness: new Witness() });
  }

  async open(canPlayOffline) {
    const [phone, tablet, friend] = [...canPlayOffline, false].map((isReady) => this.#newDevice(isReady));
    for (const device of [phone, phone, tablet, friend]) this.tabs.push(await Tab.open(this.server, device));
    for (const tab of this.tabs) this.witness.watch(tab);
  }

  close() {
    for (const tab of this.tabs) tab.close();
    for (const tab of this.tabs) tab.profile.forget();
    return this.#line;
  }

  /** Each is given a tab of the person's and a number, and must make sense in any state, so that any can be left out. */
  steps = {
    start: async (tab, number) => {
      const choice = CHOICES[number % CHOICES.length];
      this.#press(tab.game.table.start(choice), (result) => this.witness.started(tab, choice, result));
    },
    play: async (tab, number) => {
      if (!tab.table) await this.steps.start(tab, number).then(() => this.#settle());
      for (let count = [1, 2, 3, 6, 16, 45][number % 6]; count > 0 && tab.table && isInPlay(tab.table); count -= 1)
        if (!(await this.#move(tab, tab.table, this.#choose(tab.match)))) return;
    },
    undo: (tab) => tab.table && isInPlay(tab.table) && this.#move(tab, tab.table, { action: "undo" }),
    hint: (tab) => tab.table && isInPlay(tab.table) && void tab.game.matches.hint(tab.match),
    restart: (tab) => tab.table && isInPlay(tab.table) && this.#move(tab, tab.table, { action: "restart" }),
    cancel: (tab) => void tab.notice("restart_waiting")?.action.act(),
    /** Takes up the match that the other device has on its table. */
    follow: (tab) => {
      const other = this.tabs.slice(0, 3).find(({ profile, table }) => profile !== tab.profile && table);
      if (other && tab.game.saves.peek(other.match.id)) tab.game.table.resume(other.match.id);
    },
    weather: (tab, number) => {
      tab.profile.weather = WEATHERS[number % WEATHERS.length];
    },
    clear: (tab) => {
      tab.profile.weather = "clear";
      tab.onWake();
    },
    wait: (_tab, number) => this.#wait([300, 3000, 5000, 16_000][number % 4]),
    arrive: (_tab, number) => this.#late.splice(number % Math.max(this.#late.length, 1), 1)[0]?.(),
    reload: async (tab) => {
      this.witness.interrupted(tab);
      const reloaded = await tab.reload();
      this.tabs[this.tabs.indexOf(tab)] = reloaded;
      this.witness.watch(reloaded);
    },
    setClock: (tab, number) => {
      tab.profile.skew = [-96, -1, 1, 96][number % 4] * HOUR_MS;
    },
    link: async () => {
      if (this.isLinked) return;
      await this.calm();
      const [phone, , tablet] = this.tabs;
      const { code } = (await phone.game.request("POST", "/players/me/link-codes")).value;
      await tablet.game.linkDevice(code);
      await this.calm();
      this.isLinked = true;
    },
    erase: async (tab) => {
      if (this.isLinked) await this.calm();
      tab.profile.weather = "clear";
      const erased = this.tabs.slice(0, 3).filter(({ profile }) => this.isLinked || profile === tab.profile);
      const tokens = erased.flatMap((each) => each.tokens);
      // The other device plays on unawares, for as long as the weather keeps it from hearing.
      for (const other of erased) if (other.profile !== tab.profile) other.profile.weather = "down";
      this.#press(tab.game.eraseMe(), () => {});
      await this.#wait(16_000);
      this.witness.erased(tokens, new Set(erased.map(({ profile }) => profile)));
      [this.isLinked, this.#hasBackup, this.#isErasureUnheard] = [false, false, true];
    },
    backUp: async () => {
      await this.server.backUp();
      this.#hasBackup = true;
    },
    restore: () => this.#hasBackup && this.#loseData(this.server.restore),
    loseAll: () => this.#loseData(this.server.loseAll),
    friend: async (tab, number) => {
      const friend = this.tabs[3];
      friend.profile.weather = number % 5 ? "clear" : "stormy";
      const isOpen = (save) => save.match.mode === "friend" && isInPlay(save);
      const invitation = tab.game.snapshot.saves.find(isOpen)?.match.invite;
      if (!tab.game.snapshot.saves.some(isOpen)) tab.game.matches.invite();
      if (invitation) friend.game.matches.accept(invitation);
      for (let turn = 0; turn <= number % 12; turn += 1) {
        await this.#answerPolls();
        for (const player of [tab, friend]) {
          const save = player.game.snapshot.saves.find(
            (each) => isOpen(each) && /turn|ready/.test(each.match.needs_you),
          );
          if (save) await this.#move(player, save, nextAction(save.match));
        }
      }
    },
  };

  async take({ step, tab, number }) {
    await this.steps[step](this.tabs[tab], number);
    await this.#settle();
    // The server tells of a change at once, but a phone may be slow to hear.
    if (number % 3) await this.#answerPolls();
  }

  /** Ends all trouble, and lets everything that is on its way arrive. */
  async calm() {
    for (const { profile } of this.tabs) profile.weather = "clear";
    for (let round = 0, quiet = 0; quiet < 2; round += 1) {
      if (round > 40) throw new Error("The devices never fall quiet.");
      while (this.#late.length > 0) await this.#late.shift()();
      await this.#wait(round === 0 ? 16_000 : 3000);
      const before = this.#summary();
      await this.#answerPolls();
      quiet = before === this.#summary() && !/ahead|unconfirmed|"command"/.test(before) ? quiet + 1 : 0;
    }
    this.#isErasureUnheard = false;
  }

  /** A closed tab's last request may still be at the server, unseen by `settle`, with the others waiting behind it. */
  async #settle() {
    for (let line; line !== this.#line; await settle()) {
      line = this.#line;
      await line;
    }
  }

  #summary() {
    const states = ({ game }) => game.snapshot.saves.map(({ match, state }) => [match.id, match.version, state]);
    return JSON.stringify(this.tabs.map((tab) => [states(tab), tab.game.outbox.all(), tab.game.store.peek("cursor")]));
  }

  async #loseData(lose) {
    if (this.#isErasureUnheard) return;
    await lose();
    this.witness.dataLost();
  }

  /** Mostly the sound move, and sometimes another, so that two devices part ways. */
  #choose(match) {
    if (this.random() > 0.15 || match.phase === "hand_over") return nextAction(match);
    if (match.phase === "draw") return { action: "draw", source: "upcard" };
    return { action: "discard", card: match.discard_options[0].card };
  }

  /** Tells whether the move was played, within the time that a person would wait. */
  async #move(tab, save, action) {
    let result;
    const record = this.witness.chose(tab, save, action);
    this.#press(tab.game.play(save, action), (answer) => {
      result = answer;
      record(answer);
    });
    await this.#settle();
    if (!result && this.random() < 0.7) await this.#wait(4500);
    return result?.ok;
  }

  #press(command, then) {
    command.then(then, (error) => this.witness.crashed(error));
  }

  async #wait(ms) {
    const end = this.now + ms;
    for (;;) {
      await this.#settle();
      const [timer] = [...this.#timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
      if (!timer) break;
      this.#timers.delete(timer);
      this.now = Math.max(this.now, timer.at);
      timer.work();
    }
    this.now = end;
  }

  async #answerPolls() {
    for (const answer of this.#polls.splice(0)) answer();
    await this.#settle();
  }

  #newDevice(isReady) {
    const profile = Object.assign(new Profile(), { weather: "clear", skew: 0 });
    const [start, { python }] = [Date.now(), this];
    const time = {
      date: () => start + this.now + profile.skew,
      uptime: () => this.now,
      set: (work, ms) => {
        const timer = { work, at: this.now + ms };
        this.#timers.add(timer);
        return timer;
      },
      clear: (timer) => this.#timers.delete(timer),
    };
    const device = Object.create(python, { isReady: { value: isReady } });
    return { profile, time, device, network: (...request) => this.#carry(profile, ...request) };
  }

  async #carry(profile, path, send, { signal }) {
    if (isLongPoll(path)) await new Promise((answer) => this.#polls.push(answer));
    if (signal.aborted) throw signal.reason;
    const deliver = () => {
      const reply = this.#line.then(() => send(path.replace(/wait=[\d.]+$/, "wait=0"), null));
      // A connection that the real network drops is one more lost request.
      this.#line = reply.then(
        ({ status }) => status === 500 && this.witness.crashed(new Error(this.server.log)),
        () => {},
      );
      return reply;
    };
    const later = (work) => new Promise((resolve) => this.#late.push(async () => resolve(await work())));
    const fates = FATES[profile.weather];
    const fate = fates[Math.floor(this.random() * fates.length)];
    if (fate === "late") return later(deliver);
    if (fate === "repeated") later(deliver);
    const reply = fate === "lost" ? null : await deliver();
    if (fate === "reply late") return later(() => reply);
    if (!reply || fate === "reply lost") throw new TypeError("Failed to fetch");
    return reply;
  }
}
