// The first screen, and New match.

/**
 * @import { Save } from "../../data/types.js"
 * @import { Choice } from "../../model/types.js"
 * @import { Screen, Shell } from "../shell.js"
 */
import "./lobby.css";
import { matchName } from "../../model/words/labels.js";
import { Card } from "../../ui/cards.jsx";
import { Button, IconButton } from "../../ui/controls.jsx";
import { Notices } from "../../ui/notices.jsx";
import { Panel, Splash } from "../../ui/panel.jsx";
import { LobbyController } from "./controller.js";
import { Entrance } from "./entrance.js";
import { MatchPicker, PlayButton } from "./picker.jsx";

const EMBLEM = ["TH", "JH", "QH", "KH", "KS"];

/** @param {Shell} shell */
export function create(shell) {
  const { game, panels } = shell;
  const [lobby, entrance] = [new LobbyController(shell), new Entrance(shell)];
  game.subscribe(() => lobby.isStarting || entrance.follow());
  /** @type {string | undefined} */
  let declinedId;
  shell.addCalls(() => {
    const save = lobby.liveElsewhere;
    if (!save || save.match.id === declinedId || !shell.router.slot || panels.top) return [];
    const { score } = save.match;
    const message = `${matchName(game.snapshot.opponents, save.match)} is in play, at ${score.you}–${score.opponent}.`;
    const dismiss = () => {
      declinedId = save.match.id;
      shell.redraw();
    };
    return [{ code: "live_elsewhere", message, action: { label: "Carry on", act: () => lobby.resume(save) }, dismiss }];
  });
  document.addEventListener("visibilitychange", shell.redraw);
  return {
    /** @param {{start?: Choice, restart?: Save | null}} wish With neither, New match opens. */
    open({ start, restart } = {}) {
      const match = (game.snapshot.table ?? game.snapshot.saves.find((save) => save.match.mode !== "friend"))?.match;
      if (start) return lobby.start(start);
      if (restart) return lobby.askToRestart(restart);
      if (match) lobby.change({ opponent: match.opponent, mode: match.mode });
      return panels.open({ name: "new-match", view: () => <NewMatch shell={shell} lobby={lobby} /> });
    },

    arrive: () => entrance.arrive(),

    /** @returns {Screen} A first visit's, or the wait for a link's match. */
    firstScreen: () => ({
      view: () =>
        entrance.opening ? (
          <LinkWait shell={shell} opening={entrance.opening} />
        ) : (
          <Lobby shell={shell} lobby={lobby} />
        ),
      keys: () => ({ Escape: () => void shell.open("menu") }),
      leave: () => entrance.stopOpening(),
    }),
  };
}

/** @param {{shell: Shell, lobby: LobbyController}} props */
function Lobby({ shell, lobby }) {
  // New match has the same fields, and names and ids may be in the document only once.
  const isPicking = !shell.panels.has("new-match");
  const ways = (/** @type {"start" | "lobby"} */ place) =>
    shell.entries(place).map(({ name, label, icon }) => (
      <Button key={name} class={place === "lobby" && "quiet"} icon={icon} act={() => shell.open(name)}>
        {label}
      </Button>
    ));
  return (
    <main class="foyer lobby" tabindex={-1}>
      <IconButton icon="menu" label="Menu" class="quiet" act={() => shell.open("menu")} />
      <div class="lobby-body">
        <header>
          <div class="emblem">
            {EMBLEM.map((card, index) => (
              <Card card={card} style={{ "--index": index - 2 }} />
            ))}
          </div>
          <h1>Gin Rummy</h1>
          <p>Ten cards each. First to a hundred.</p>
        </header>
        {isPicking && <MatchPicker lobby={lobby} opponents={shell.game.snapshot.opponents} id="lobby-picker" />}
      </div>
      <Notices notices={shell.notices()} />
      <div class="lobby-actions">
        <div class="lobby-start">
          <PlayButton lobby={lobby} form="lobby-picker" />
          {ways("start")}
        </div>
        <div class="lobby-links">
          {ways("lobby")}
          <Button class="quiet" icon="devices" act={() => shell.router.go("/link?recover")}>
            Get my games back
          </Button>
        </div>
      </div>
    </main>
  );
}

/** @param {{shell: Shell, opening: {failure?: unknown}}} props */
function LinkWait({ shell, opening: { failure } }) {
  return (
    <Splash>
      <p role="status" class={failure ? undefined : "late"}>
        {failure ? "This match will open by itself as soon as the server answers." : "Opening the match…"}
      </p>
      {Boolean(failure) && <Button act={() => shell.router.replace("/")}>Not now</Button>}
    </Splash>
  );
}

/** @param {{shell: Shell, lobby: LobbyController}} props */
function NewMatch({ shell, lobby }) {
  const save = lobby.draftedSave;
  const buttons = (
    <>
      {save && <Button act={() => lobby.askToRestart(save)}>Start afresh</Button>}
      <PlayButton lobby={lobby} form="new-picker" />
    </>
  );
  return (
    <Panel title="New match" size="wide" buttons={buttons}>
      <MatchPicker lobby={lobby} opponents={shell.game.snapshot.opponents} id="new-picker" />
      <p class="note">
        {save
          ? `You have this match saved, at ${save.match.score.you}–${save.match.score.opponent}. Play carries on with it.`
          : "Your other matches stay saved."}
      </p>
    </Panel>
  );
}
