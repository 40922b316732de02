import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { deviceName } from "../../frontend/src/data/device-name.js";
import { hasEnded } from "../../frontend/src/data/index.js";
import { shortName } from "../../frontend/src/features/friend/words.js";
import { LinkController } from "../../frontend/src/features/linking.js";
import { YouController } from "../../frontend/src/features/you/controller.js";
import { upload } from "../../frontend/src/features/you/files.js";
import { anyServer } from "./support/server.js";
import { Tab, until } from "./support/tab.js";

const server = await anyServer();
after(() => server.stop());

const PRACTICE = { opponent: "learner", mode: "practice" };

/** A tab with a match, and a shell that keeps the last question and the last report. */
async function person(name, choice = PRACTICE) {
  const tab = await Tab.open(server);
  if (choice) await tab.start(choice);
  if (name) await tab.game.player.rename(name);
  const shell = { game: tab.game, redraw() {}, router: { home() {} } };
  shell.ask = (question) => Object.assign(tab, { question });
  shell.report = (report) => Object.assign(tab, { report });
  return Object.assign(tab, { shell });
}

const me = (tab) => tab.ask("GET", "/players/me");
const matchesOf = async (tab) => (await (await tab.reconnect()).ask("GET", "/matches")).items;

async function seatTogether(host, guest) {
  const { invite } = await host.ask("POST", "/friend-matches");
  await guest.ask("POST", `/invites/${invite}/accept`);
  await host.reconnect();
}

describe("linking", () => {
  test("asks first, naming the other player, and lets the name be chosen", async () => {
    const [ann, bob, late] = [await person("Ann"), await person("Bob"), await person()];
    const giver = new LinkController(ann.shell);
    await giver.makeCode();
    await Object.assign(giver, { typed: giver.code }).join();
    assert.match(giver.message, /own code/);

    const [link, lateLink] = [bob, late].map(
      ({ shell }) => new LinkController(shell, { typed: ` ${giver.code.toLowerCase()}.` }),
    );
    await link.join();
    assert.deepEqual([bob.question.title, bob.question.verb], ["Are you Ann?", "Link as Bob"]);
    assert.equal((await matchesOf(bob)).length, 1);
    await bob.question.better.act();
    assert.deepEqual([link.isLinked, (await me(bob)).name, (await matchesOf(bob)).length], [true, "Ann", 2]);
    await lateLink.join();
    assert.match(lateLink.message, /isn’t known/);
  });

  test("warns of a merge only a device that has matches of its own", async () => {
    const [ann, used, fresh] = [await person("Ann"), await person(), await person(null, null)];
    const { code } = await ann.ask("POST", "/players/me/recovery-code");
    for (const { shell } of [used, fresh]) await new LinkController(shell, { typed: code }).join();
    assert.match(used.question.text, /become one player for good/);
    assert.equal(fresh.question.text, "It is for Ann, who has 1 match. This device will be that player from now on.");
  });
});

describe("somebody else's file", () => {
  test("gives only copies by default, once, which count for nothing", async () => {
    const [ann, bob] = [await person("Ann"), await person("Bob", null)];
    await ann.playUntil(hasEnded);
    await ann.start({ opponent: "learner", mode: "ranked" });
    const [file, before] = [await ann.exported(), [await me(ann), await me(bob)]];
    await upload(bob.shell, file);
    assert.deepEqual([bob.question.title, await matchesOf(bob)], ["This file is Ann’s", []]);

    await bob.question.better.act();
    assert.match(bob.report, /^Imported 1 match\. 1 can’t be copied/);
    await bob.question.better.act();
    assert.match(bob.report, /^Imported 0 matches\. 1 was already here/);
    const copies = await matchesOf(bob);
    assert.deepEqual([copies.map((copy) => copy.imported), bob.notices], [[true], []]);
    assert.equal((await bob.ask("GET", "/players/me/stats")).learner.hands_played, 0);
    assert.deepEqual([await me(ann), await me(bob)], before);
    await bob.game.eraseMe();
    assert.equal((await matchesOf(ann)).length, 2);
  });

  test("changes nothing, and says why, if the two are playing each other", async () => {
    const [ann, bob] = [await person("Ann"), await person("Bob")];
    await seatTogether(ann, bob);
    const { tokens } = bob;
    await upload(bob.shell, await ann.exported());
    assert.match(bob.question.text, /most likely two people/);
    await bob.question.onConfirm();
    assert.match(bob.report, /playing each other/);
    assert.deepEqual([bob.tokens, bob.game.saves.peek(ann.match.id)], [tokens, null]);
  });
});

test("the file has the moves of a match that was finished on another device, and one's own file needs no question", async () => {
  const [phone, tablet] = [await person(), await person(null, null)];
  await phone.playUntil(hasEnded);
  await tablet.game.linkDevice((await phone.ask("POST", "/players/me/link-codes")).code);
  const file = await tablet.exported();
  const [{ save }] = JSON.parse(await file.text()).saves;
  assert.deepEqual([save.line.seed, save.line.hands.length], [phone.match.seed, phone.match.hands.length]);
  await upload(phone.shell, file);
  assert.deepEqual([phone.question, phone.report], [undefined, "Imported 0 matches. 1 was already here."]);
});

test("an import counts its matches as new, even if the feed brings them first", async () => {
  const [phone, tablet] = [await person(), await person()];
  const file = await phone.exported();
  tablet.network = async (path, send) => {
    const reply = await send();
    if (path.endsWith("/merge"))
      await tablet.game.sync.now().then(() => until(() => tablet.game.saves.peek(phone.match.id)));
    return reply;
  };
  assert.deepEqual((await tablet.import(file)).value, { added: 1, present: 0, uncopied: 0 });
});

test("a new recovery link asks first if the player has gained one since the panel opened", async () => {
  const [phone, tablet] = [await person(), await person(null, null)];
  await phone.ask("POST", "/players/me/recovery-code");
  const you = new YouController(tablet.shell);
  await tablet.import(await phone.exported());
  await you.makeRecoveryCode();
  assert.deepEqual([tablet.question?.title, you.recoveryCode], ["Make a new recovery link?", null]);
});

test("signing out the others clears their devices, and leaves an exported file no key", async () => {
  const [phone, tablet, finder] = [await person("Ann"), await person(), await person(null, null)];
  await tablet.game.linkDevice((await phone.ask("POST", "/players/me/link-codes")).code);
  const file = await phone.exported();
  const you = new YouController(phone.shell);
  you.askToSignOut();
  await phone.question.onConfirm();
  await until(() => tablet.notices.includes("signed_out") && you.devices);
  assert.deepEqual([tablet.tokens, tablet.game.snapshot.saves, tablet.game.snapshot.name], [[], [], null]);
  assert.deepEqual([you.devices.items.length, (await matchesOf(phone)).length], [1, 2]);
  await phone.playMoves(1);

  await upload(finder.shell, file);
  assert.match(finder.question.text, /signed out/);
  assert.equal((await finder.import(file)).code, "cannot_merge");
});

test("Erase tells of the matches that it resigns, and of the backups", async () => {
  const [ann, bob] = [await person("Ann"), await person("Bob")];
  await seatTogether(ann, bob);
  const you = new YouController(ann.shell);
  await until(() => you.devices);
  await you.askToErase();
  assert.match(ann.question.text, /You resign 1 match with friends\. .* up to 7 days/);
});

test("a bot is labelled, however long its name", () => {
  assert.equal(shortName({ opponent_name: "Master", opponent_kind: "bot" }), "Master (bot)");
  assert.match(shortName({ opponent_name: "M".repeat(40), opponent_kind: "bot" }), /… \(bot\)$/);
});

test("a device is named by its browser and its system", () => {
  const agents = [
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Safari/604.1",
    "Mozilla/5.0 (Linux; Android 15) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36",
    "curl/8",
  ];
  assert.deepEqual(agents.map(deviceName), ["Safari on iPhone", "Chrome on Android", "A browser"]);
});
