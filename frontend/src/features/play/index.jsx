// Playing a match: the save at the table, or any other that a feature brings to `screenOf`.

/**
 * @import { ComponentChildren } from "preact"
 * @import { Keys } from "../../model/types.js"
 * @import { MenuItem, Screen, Shell } from "../shell.js"
 * @import { Save } from "../../data/types.js"
 */
import { gameAddress } from "../../model/address.js";
import { addressOf } from "../../model/match-number.js";
import { resultOf } from "../../model/position.js";
import { Table } from "../../table/table.jsx";
import { Tracker } from "../../table/tracker.jsx";
import { TableClock } from "../../ui/clock.jsx";
import { Button, IconButton } from "../../ui/controls.jsx";
import { Notices } from "../../ui/notices.jsx";
import { Splash } from "../../ui/panel.jsx";
import { PlayController } from "./controller.js";
import { Help } from "./help.js";
import { computerSource, sourceOf } from "./source.js";

/** @param {Shell} shell */
export function create(shell) {
  return {
    /** The match against the computer. */
    home() {
      const play = new PlayController(shell, computerSource(shell));
      const help = new Help(shell, play);
      const restart = () => void shell.open("lobby", { restart: shell.game.snapshot.table });
      const coach = () =>
        help.isOffered && (
          <IconButton
            icon={help.isRanked ? "tracker" : "hint"}
            label={help.isRanked ? "Card tracker" : "Coach"}
            act={() => help.open()}
          />
        );
      const keys = { c: () => help.open(), z: () => help.undoByKey() };
      const screen = screenFor(shell, play, { corner: coach, keys, menu: () => savedMenu(shell, restart) });
      return { ...screen, keysOverPanels: () => ({ r: restart }) };
    },

    /**
     * @param {() => Save | null} saveNow
     * @param {Parameters<typeof sourceOf>[2]} kind
     * @param {() => ComponentChildren} [corner] Beside Menu.
     * @returns {Screen}
     */
    screenOf: (saveNow, kind, corner) =>
      screenFor(shell, new PlayController(shell, sourceOf(shell, saveNow, kind)), { corner, menu: kind.menu }),
  };
}

/**
 * @param {Shell} shell
 * @param {PlayController} play
 * @param {{corner?: () => ComponentChildren, keys?: Keys, menu?: () => MenuItem[]}} extras
 * @returns {Screen}
 */
function screenFor(shell, play, { corner, keys, menu }) {
  const skip = () => play.hurry();
  const openMenu = () => shell.open("menu");
  const turnKeys = () => ({ ...play.table.keys(), ...keys, n: () => play.nextHand(), Escape: openMenu });
  const endingKeys = () => ({ ...play.table.readingKeys(), n: skip, Escape: skip });
  return {
    view: () => (play.hasMatch ? <PlayTable shell={shell} play={play} corner={corner?.()} /> : <Splash />),
    keys: () => (play.hasMatch ? (play.playback.ending ? endingKeys : turnKeys)() : {}),
    clock: () => (play.hasMatch && play.current.clock) || null,
    menu: () => (play.hasMatch ? { title: play.current.title, items: menu?.() ?? [] } : null),
    isContested: () => play.isContested,
    leave: () => play.leave(),
  };
}

/**
 * @param {Shell} shell
 * @param {() => unknown} restart
 * @returns {MenuItem[]}
 */
function savedMenu({ game, report }, restart) {
  const match = game.snapshot.table?.match;
  const link = match?.mode === "numbered" && gameAddress() + addressOf(match);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link || "");
      report("Link copied. Whoever opens it gets the same deals.");
    } catch {
      report(`Copy this link to share the match: ${link}`);
    }
  };
  /** @type {MenuItem[]} */
  const sharing = link ? [{ label: "Copy link", icon: "share", act: copy }] : [];
  return [...sharing, { label: "Restart", icon: "restart", act: restart }];
}

/** @param {{shell: Shell, play: PlayController, corner: ComponentChildren}} props */
function PlayTable({ shell, play, corner }) {
  const scene = play.scene();
  const { label, clock, match } = play.current;
  return (
    <Table
      scene={scene}
      corner={
        <>
          <p>
            <span class="mode">{label}</span>
            <span>Hand {match.hand_number}</span>
            {clock && <TableClock elapsedMs={clock.elapsedMs} isQuiet={shell.settings.current.quiet} />}
          </p>
          {corner}
          <IconButton icon="menu" label="Menu" act={() => shell.open("menu")} />
        </>
      }
      notices={<Notices notices={play.notices} />}
      aside={shell.settings.current.tracker && <Tracker {...scene} />}
      buttons={nextSteps(play)}
      onScore={() => shell.open("score-sheet", play.record)}
      onFelt={() => play.playback.ending && play.hurry()}
    />
  );
}

/** @param {PlayController} play The buttons for when there is no turn to play. */
function nextSteps(play) {
  if (play.playback.ending) {
    return (
      <Button key="skip" act={() => play.hurry()} data-home>
        Skip
      </Button>
    );
  }
  const onward = play.nextStep("Result");
  if (!onward) return null;
  return [
    resultOf(play.position) && (
      <Button key="review" act={() => play.openReview()}>
        Review
      </Button>
    ),
    <Button key="onward" act={onward.act} class="primary" aria-disabled={onward.isWaiting} data-home>
      {onward.label}
    </Button>,
  ];
}
