/**
 * @import { OfflinePlay } from "../../data/types.js"
 * @import { Shell } from "../shell.js"
 */
import "./offline.css";
import { Button } from "../../ui/controls.jsx";

const WHAT_IT_GIVES = "Practice and Numbered matches, with every opponent and the coach, and no connection.";

/** @type {Record<OfflinePlay["state"], string>} */
const STATEMENTS = {
  impossible: "This browser can’t keep the game for offline play here. It needs HTTPS, and storage that isn’t blocked.",
  not_built: "This server was set up without the files for offline play.",
  absent: WHAT_IT_GIVES,
  checking: "Looking for the files…",
  downloading: "Downloading…",
  ready: "Ready. Practice and Numbered matches go on with no connection.",
  cut: "The download was cut short. It goes on from where it stopped.",
  cleared: "The browser has cleared the files, so they need downloading again.",
  no_room: "There isn’t enough room in this browser’s storage. Make some, and try again.",
  failed: "Offline play couldn’t start in this browser.",
  outdated: "The server has a newer version of the game. Update, and then download.",
  altered: "A file was changed on the way, as by a sign-in page or a filter. Reload the page, and try again.",
};

/** @param {Shell} shell */
export function create(shell) {
  return { block: () => <OfflineBlock shell={shell} /> };
}

/** @param {{shell: Shell}} props */
function OfflineBlock({ shell: { game, ask } }) {
  const { state, bytes, progress } = game.snapshot.offlinePlay;
  const size = `${(bytes / 1e6).toFixed(1)} MB`;
  const isDownloading = state === "downloading";
  const isHeld = isDownloading || state === "ready" || state === "checking";
  const isPossible = state !== "impossible" && state !== "not_built";
  const label = isDownloading ? "Cancel" : isHeld ? "Remove" : "Download for offline play";
  const download = () => {
    game.notices.dismiss("offline_offer");
    game.device.download();
  };
  const remove = () =>
    ask({
      title: "Remove offline play?",
      text: `To play with no connection again, you would have to download ${size}. Your matches are kept.`,
      verb: "Remove",
      onConfirm: () => game.device.remove(),
    });
  const act = isDownloading ? () => game.device.remove() : isHeld ? remove : download;
  return (
    <section class="offline-play" aria-labelledby="offline-play">
      <h3 id="offline-play">Offline play</h3>
      <p class="note" role="status">
        {isDownloading && progress === 1 ? "Setting up…" : STATEMENTS[state]}
      </p>
      {isDownloading && <progress aria-label="Download" value={progress} />}
      {isPossible && (
        <div>
          {state === "outdated" ? (
            <Button act={() => game.platform.applyUpdate()}>Update</Button>
          ) : (
            <Button act={act}>{label}</Button>
          )}
          {["cut", "cleared", "altered"].includes(state) && (
            <Button class="link" act={remove}>
              Remove
            </Button>
          )}
          <small>{isDownloading ? `${Math.round(progress * 100)}% of ${size}` : size}</small>
        </div>
      )}
    </section>
  );
}
