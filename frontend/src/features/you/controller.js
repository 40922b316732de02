/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import { isInPlay } from "../../data/index.js";
import { matchCount } from "../../model/words/labels.js";
import { Query } from "../query.js";

/** The player's devices and recovery code, and erasing. */
export class YouController {
  /** @type {string | null} Only just after it was made: the server keeps its hash alone. */
  recoveryCode = null;
  /** @type {Query<Schemas["Devices"]> | undefined} */
  #query;
  #shell;

  /** @param {Pick<Shell, "game" | "ask" | "report" | "redraw" | "router">} shell */
  constructor(shell) {
    this.#shell = shell;
    this.refresh();
  }

  get devices() {
    return this.#query?.value;
  }

  refresh() {
    const { game, redraw } = this.#shell;
    this.stop();
    // A visitor who has yet to play isn't made a player for looking.
    if (game.player.token()) this.#query = new Query(() => game.request("GET", "/players/me/devices"), redraw);
  }

  stop() {
    this.#query?.stop();
  }

  async makeRecoveryCode() {
    const { game, ask, report } = this.#shell;
    const make = async () => {
      const reply = await game.request("POST", "/players/me/recovery-code");
      if (reply.ok) this.recoveryCode = reply.value.code;
      this.refresh();
      report(reply.ok ? null : reply.message);
    };
    // Asked afresh, as an import or another device may have brought a code since this panel opened.
    const devices = await game.request("GET", "/players/me/devices");
    if (!devices.ok) return report(devices.message);
    if (!devices.value.has_recovery_code) return make();
    const text = "The one that you made before will stop working.";
    ask({ title: "Make a new recovery link?", text, verb: "Make a new one", onConfirm: make });
  }

  askToSignOut() {
    const { game, ask, report } = this.#shell;
    ask({
      title: "Sign out the others?",
      text: "Your other devices are cleared, with any offline play that they have yet to send. Exported files and your recovery link no longer open your player.",
      verb: "Sign out",
      onConfirm: async () => {
        const result = await game.player.signOutOthers();
        if (result.ok) this.recoveryCode = null;
        this.refresh();
        report(result.ok ? "Only this device is signed in now." : result.message);
      },
    });
  }

  async askToErase() {
    const { game, ask, router, report } = this.#shell;
    await game.saves.loadMore(Infinity);
    const live = game.snapshot.saves.filter(
      (save) => save.match.mode === "friend" && isInPlay(save) && !save.match.invite,
    );
    const days = this.devices?.backup_days;
    const text = [
      "Your matches, records and name are deleted, from every device and from the server. It can’t be undone.",
      live.length > 0 && `You resign ${matchCount(live.length)} with friends.`,
      days && `The server’s backups keep a copy for up to ${days} days.`,
    ];
    ask({
      title: "Erase everything?",
      text: text.filter(Boolean).join(" "),
      verb: "Erase",
      onConfirm: async () => {
        const result = await game.eraseMe();
        if (result.ok) router.home();
        report(result.ok ? "Your matches and records have been erased." : result.message);
      },
    });
  }
}
