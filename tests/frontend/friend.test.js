// The friend feature's controllers, on the real data layer and a real server.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { FriendController } from "../../frontend/src/features/friend/controller.js";
import { Friendship } from "../../frontend/src/features/friend/friendship.js";
import { Guest } from "../../frontend/src/features/friend/guest.js";
import { Hub } from "../../frontend/src/features/friend/hub.js";
import { Reminders } from "../../frontend/src/features/friend/reminders.js";
import { sourceOf } from "../../frontend/src/features/play/source.js";
import { anyServer } from "./support/server.js";
import { fakeShell } from "./support/shell.js";
import { closeTabs, NETWORK, nextAction, Tab, until } from "./support/tab.js";

const STOCK = { action: "draw", source: "stock" };

let server;
let seats = [];
before(async () => {
  server = await anyServer();
});
afterEach(() => {
  for (const seat of seats) seat.leave();
  seats = [];
  closeTabs();
});
after(() => server.stop());

/** One person's tab, with the friend feature loaded. */
class Person {
  addresses = [];
  results = 0;
  wakeLocks = 0;
  wakeLock = {
    request: async () => {
      this.wakeLocks += 1;
      return { release: () => (this.wakeLocks -= 1) };
    },
  };
  document = { hidden: false, title: "Gin Rummy" };

  static async named(name) {
    const person = new Person(await Tab.open(server));
    if (name) await person.tab.game.player.rename(name);
    return person;
  }

  constructor(tab) {
    const go = (address) => this.addresses.push(address);
    this.tab = tab;
    this.shell = fakeShell({ game: tab.game, router: { go, replace: go }, notices: tab.game.notices.list });
    this.matches = tab.game.matches;
  }

  get match() {
    return this.seat.match;
  }

  get table() {
    return this.source.current();
  }

  get notices() {
    return this.source.notices().map(({ code }) => code);
  }

  async sitAt(id) {
    await this.tab.game.saves.load(id);
    this.seat = new FriendController(this.shell, id, () => (this.results += 1), this.document, this.wakeLock);
    this.source = sourceOf(this.shell, () => (this.match?.cards.length ? this.seat.save : null), this.seat.kind);
    seats.push(this.seat);
    await this.seat.arrive();
    return this;
  }

  async follow(code) {
    const guest = new Guest(this.shell, code);
    await until(() => guest.invite.value || guest.invite.failure);
    return guest;
  }

  play(action) {
    return this.source.play(action);
  }

  async playTurn() {
    await until(() => this.match.turn === "you");
    while (this.match.turn === "you") assert.equal((await this.play(nextAction(this.match))).ok, true);
  }

  async reload(network) {
    this.seat.leave();
    await this.tab.settle();
    return new Person(await this.tab.reload(network)).sitAt(this.seat.id);
  }
}

async function invited() {
  const [host, guest] = await Promise.all([Person.named("Hana"), Person.named("Gus")]);
  const { id, invite } = (await host.matches.invite()).value;
  return { host, guest, id, code: invite };
}

async function seated() {
  const { host, guest, id, code } = await invited();
  await host.sitAt(id);
  await guest.matches.accept(code);
  await guest.sitAt(id);
  await until(() => host.table);
  return { host, guest, id, code };
}

test("a link takes no seat until Join, which goes straight to the cards", async () => {
  const { host, id, code } = await invited();
  const visitor = await Person.named(null);
  const guest = await visitor.follow(code.toLowerCase());
  assert.equal(guest.invite.value.host_name, "Hana");
  await guest.join("x".repeat(41));
  assert.match(guest.problem, /up to 40 characters/);
  assert.equal((await host.tab.ask("GET", `/friend-matches/${id}`)).phase, "inviting");

  await host.sitAt(id);
  await guest.join(" Gus ");
  assert.deepEqual(visitor.addresses, [`/friend/${id}`]);
  assert.equal(visitor.tab.game.saves.peek(id).match.cards.length, 10);
  await until(() => host.shell.heard.includes("Gus has joined."));
});

test("a link leads either player to their own seat, and anybody else to an explanation", async () => {
  const { host, guest, id, code } = await invited();
  const stranger = await Person.named(null);
  const late = await stranger.follow(code);
  await host.follow(code);
  await guest.matches.accept(code);
  await Promise.all([host.follow(code), guest.follow(code), late.join("")]);
  assert.deepEqual([host.addresses, guest.addresses], [Array(2).fill(`/friend/${id}`), [`/friend/${id}`]]);
  assert.deepEqual([late.isTaken, (await stranger.follow(code)).isTaken, stranger.addresses], [true, true, []]);
  assert.equal((await stranger.sitAt(id)).seat.isStranger, true);
});

test("an invitation dies when it is canceled, and the guest who was about to join is told", async () => {
  const { host, guest, id, code } = await invited();
  const welcome = await guest.follow(code);
  (await host.sitAt(id)).seat.askToCancel();
  await host.shell.panels.top.question.onConfirm();
  await welcome.join("");
  assert.match(welcome.problem, /was canceled/);
  assert.deepEqual([host.addresses, guest.addresses], [["/"], []]);
});

test("a typed code is checked before its screen opens, and a name typed beside it is kept", async () => {
  const { guest, code } = await invited();
  const hub = new Hub(guest.shell);
  guest.shell.panels.open({ name: "friend" });
  for (const [typed, message] of [
    [code.slice(1), /That has 9/],
    ["0000000000", /no invitation with that code/],
  ]) {
    await hub.enter(typed);
    assert.match(guest.shell.panels.top.message, message);
  }
  await hub.enter(`${code.slice(0, 5)} ${code.slice(5)}`, "Gustav");
  assert.deepEqual([guest.addresses, guest.tab.game.snapshot.name], [[`/friend/join/${code}`], "Gustav"]);
});

test("a recovery code that is typed under Friends leads to its own screen", async () => {
  const { guest } = await invited();
  await new Hub(guest.shell).enter("XPFAP-5ABK2- 01ECA-S2D6V");
  assert.deepEqual(guest.addresses, ["/link/XPFAP5ABK201ECAS2D6V"]);
});

test("a move made with no connection outlasts a reload, with the hand's order, and is played once", async () => {
  const { host, guest } = await seated();
  host.source.arrange({ sort: "suit" });
  host.tab.network = NETWORK.down;
  assert.equal((await host.play(STOCK)).code, "queued");
  assert.deepEqual([host.table.isHeldUp, host.notices], [true, ["move_waiting"]]);

  const back = await host.reload(NETWORK.down);
  assert.deepEqual([back.table.pending.source, back.table.arrangement], ["stock", { sort: "suit" }]);
  back.tab.network = NETWORK.up;
  await until(() => back.match.phase === "discard" && guest.match.moves.length > 0 && back.notices.length === 0);
  assert.deepEqual([back.table.pending, guest.match.moves.length], [null, 1]);
});

test("a move whose reply is lost is not played again, even after the friend's answer", async () => {
  const { host, guest } = await seated();
  await host.play(STOCK);
  host.tab.network = NETWORK.losingReplies;
  host.tab.onWake();
  await host.play({ action: "discard", card: host.match.cards[0] });
  await guest.playTurn();
  host.tab.network = NETWORK.up;
  await until(() => host.match.moves.length === 4);
  assert.deepEqual([host.table.pending, host.match.version, host.seat.save.news], [null, guest.match.version, null]);
});

test("on waking, a wait on a dead connection is given up at once, and is no sign of being offline", async () => {
  const { host, guest } = await seated();
  guest.tab.network = () => new Promise(() => {});
  guest.tab.onWake();
  await host.playTurn();
  assert.equal(guest.match.moves.length, 0);
  guest.tab.network = NETWORK.up;
  let wasOnline = true;
  guest.tab.game.subscribe(({ online }) => (wasOnline &&= online));
  guest.tab.onWake();
  await until(() => guest.match.moves.length === 2);
  assert.equal(wasOnline, true);
});

test("both pressing Ready at once deals one hand, and both pressing Rematch starts one match", async () => {
  const { host, guest } = await seated();
  const both = [host, guest];
  for (let turn = 0; both.every(({ match }) => match.phase !== "hand_over"); turn += 1) await both[turn % 2].playTurn();
  await until(() => both.every(({ table }) => table.nextStep?.label === "Ready"));
  await Promise.all(both.map(({ table }) => table.nextStep.act()));
  await until(() => both.every(({ match, table }) => match.hand_number === 2 && !table.pending));

  guest.seat.askToResign();
  await guest.shell.panels.top.question.onConfirm();
  await until(() => both.every(({ results }) => results > 0));
  assert.match(host.shell.heard, /Gus resigned, so you win\./);
  await Promise.all(both.map(({ seat }) => seat.rematch()));
  await until(() => both.every(({ addresses }) => addresses.length > 0));
  for (const { addresses, shell } of both)
    assert.deepEqual([addresses, shell.reports], [[`/friend/${host.match.rematch_id}`], []]);
});

test("a host who has gone to play the computer is called back, by title too if the tab is hidden", async () => {
  const { host, guest, id, code } = await invited();
  const reminders = new Reminders(host.shell, host.document);
  assert.deepEqual(reminders.notices(), []);
  host.document.hidden = true;
  await guest.matches.accept(code);
  await until(() => reminders.notices().length > 0 && host.shell.sounds.length > 0);
  assert.equal(host.document.title, "Your turn against Gus · Gin Rummy");
  const [{ message, action }] = reminders.notices();
  action.act();
  assert.deepEqual([message, host.addresses], ["Gus has joined, and you play first.", [`/friend/${id}`]]);

  reminders.notices()[0].dismiss();
  await until(() => reminders.notices().length === 0);
  assert.deepEqual(
    reminders.waiting().map((each) => [each.message, each.action.label]),
    [[message, "Go to the table"]],
  );

  host.document.hidden = false;
  reminders.update();
  assert.deepEqual([host.document.title, host.shell.sounds], ["Gin Rummy", ["turn"]]);
});

test("one who is still reading the review is told that the other is ready", async () => {
  const { host, guest } = await seated();
  while (host.match.phase !== "hand_over") {
    await (host.match.turn === "you" ? host : guest).playTurn();
    await until(() => host.match.version === guest.match.version);
  }
  assert.equal(host.table.nextStep.note, undefined);
  await guest.table.nextStep.act();
  await until(() => host.table.nextStep.note === "Gus is ready");
});

test("a newly linked device is told of a turn, a result and a rematch, and a result seen on one is seen on all", async () => {
  const { host, guest } = await seated();
  host.seat.leave();
  const phone = new Person(await Tab.open(server));
  await phone.tab.game.linkDevice((await host.tab.game.request("POST", "/players/me/link-codes")).value.code);
  const [here, there] = [phone, host].map(({ shell, document }) => new Reminders(shell, document));
  const isTold = (message) => () => [here, there].every((each) => each.notices()[0]?.message === message);
  await until(isTold("Gus has joined, and you play first."));

  await guest.matches.command(guest.match, "resign");
  await until(isTold("Gus resigned, so you win."));
  here.notices()[0].dismiss();
  await until(isTold(undefined));

  await guest.seat.rematch();
  await until(isTold("Gus asks for a rematch."));
  const [{ action }] = here.waiting();
  await action.act();
  await until(() => guest.addresses.length > 0 && isTold(undefined)());
  assert.deepEqual([action.label, phone.addresses], ["Accept", guest.addresses]);
});

test("the friend's lamp is lit only on the server's latest word", async () => {
  const { host } = await seated();
  await until(() => host.seat.isFriendHere);
  assert.equal((await host.reload(NETWORK.down)).seat.isFriendHere, null);
});

test("the screen stays awake for whoever is waiting at the table, and only for them", async () => {
  const { host, guest } = await seated();
  await until(() => host.wakeLocks === 0 && guest.wakeLocks === 1);
  await host.playTurn();
  await until(() => host.wakeLocks === 1 && guest.wakeLocks === 0);
  host.seat.leave();
  await until(() => host.wakeLocks === 0);
});

test("a resignation leaves open the review that is being read", async () => {
  const { host, guest } = await seated();
  host.shell.panels.open({ name: "review" });
  await guest.matches.command(guest.match, "resign");
  await until(() => host.shell.reports.includes("Gus resigned, so you win."));
  assert.deepEqual([host.results, host.shell.panels.top.name], [0, "review"]);
});

test("the table warns a player who has kept the other waiting", async () => {
  const { host, id } = await seated();
  const reminders = Object.assign(new Reminders(host.shell, host.document), { shownId: id });
  assert.deepEqual(reminders.notices(), []);
  await host.tab.game.saves.update(id, ({ seenAt }) => ({ seenAt: seenAt - 3_600_000 }));
  await until(() => /^Play on by .*, or Gus may claim the win\.$/.test(reminders.notices()[0]?.message));
  reminders.notices()[0].dismiss();
  assert.deepEqual(reminders.notices(), []);
});

test("Friends has one press for each friend, tells of a refusal, and follows a new name and a removal", async () => {
  const { host, guest } = await seated();
  await guest.matches.command(guest.match, "resign");
  const [own, theirs] = [host, guest].map(({ shell }) => new Hub(shell));
  const stepIn = (hub) => hub.friends.value?.items.map((friend) => hub.stepWith(friend))[0];
  for (const hub of [own, theirs]) hub.arrive();
  await until(() => own.friends.value?.items[0].won === 1 && stepIn(own).label === "Play");
  await stepIn(own).act();
  await until(() => stepIn(theirs)?.label === "Accept");
  const [offer] = theirs.openWith(theirs.friends.value.items[0]);
  assert.deepEqual([host.addresses, stepIn(own).label], [[`/friend/${offer.id}`], "Show"]);

  await guest.matches.command(offer, "cancel");
  const reminders = new Reminders(host.shell, host.document);
  await until(() => reminders.waiting()[0]?.message === "Gus declined a match.");

  const page = new Friendship(host.shell, own.friends.value.items[0], () => own.friends.read());
  await page.rename("Gus from work");
  await until(() => reminders.waiting()[0]?.message === "Gus from work declined a match.");
  page.askToRemove();
  await host.shell.panels.top.question.onConfirm();
  await until(() => own.friends.value.items.length === 0);
  await stepIn(theirs).act();
  assert.match(guest.shell.reports.at(-1), /doesn't take offers from you/);
  for (const each of [own, theirs, page]) each.leave();
});
