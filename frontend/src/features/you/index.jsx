// Your player: name, devices, recovery, Export, Import and Erase.

/**
 * @import { Schemas } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 */
import "./you.css";
import { dayName } from "../../model/words/labels.js";
import { Button, Icon } from "../../ui/controls.jsx";
import { NameForm } from "../../ui/name-form.jsx";
import { Panel } from "../../ui/panel.jsx";
import { CodeToCarry } from "../code-to-carry.jsx";
import { rename } from "../rename.js";
import { YouController } from "./controller.js";
import { download, upload } from "./files.js";

const OFFER = "Keep your games safe: a recovery link brings them back on any device.";

/** @param {Shell} shell */
export function create(shell) {
  const { game, panels, redraw } = shell;
  let isOffering = false;
  const withdrawOffer = () => {
    isOffering = false;
    redraw();
  };
  const open = () => {
    const you = new YouController(shell);
    withdrawOffer();
    panels.open({ name: "you", view: () => <You shell={shell} you={you} />, onClose: () => you.stop() });
    return you;
  };
  const action = { label: "Get the link", act: () => open().makeRecoveryCode() };
  shell.addCalls(() => (isOffering ? [{ code: "recovery", message: OFFER, action, dismiss: withdrawOffer }] : []));

  return {
    open: () => void open(),
    /** Offers a recovery link, once, to a player who has none. */
    offerRecovery: () =>
      game.tasks.run("offer recovery", async () => {
        const devices = await game.request("GET", "/players/me/devices");
        if (!devices.ok || game.player.identity().wasOfferedRecovery) return;
        isOffering = !devices.value.has_recovery_code;
        await game.player.update(() => ({ wasOfferedRecovery: true }));
      }),
  };
}

/** @param {{shell: Shell, you: YouController}} props */
function You({ shell, you }) {
  const { devices, recoveryCode } = you;
  const choose = async (/** @type {HTMLInputElement} */ input) => {
    if (input.files?.[0]) await upload(shell, input.files[0], () => you.refresh());
    // So that choosing the same file again is a change too.
    input.value = "";
  };
  return (
    <Panel title="Your player">
      <h3>Recovery</h3>
      {recoveryCode ? (
        <CodeToCarry code={recoveryCode} label="Your recovery link">
          Save the link, or write down the code: it is shown only now. On a new device, open the link, or press “Get my
          games back” and type the code. Whoever has it can play as you.
        </CodeToCarry>
      ) : (
        <div class="you-part">
          <p class="note">
            {devices?.has_recovery_code
              ? "You have a recovery link. It opens your player on any device."
              : "There is no account. If you lose this device, a recovery link brings back your games."}
          </p>
          <Button icon="shield" act={() => you.makeRecoveryCode()}>
            {devices?.has_recovery_code ? "Make a new link" : "Make a recovery link"}
          </Button>
          {!devices?.has_recovery_code && <Button act={() => shell.router.go("/link?recover")}>I have a code</Button>}
        </div>
      )}

      <h3>Devices</h3>
      {devices && <ul class="rows">{devices.items.map(deviceRow)}</ul>}
      <div class="you-part">
        <Button icon="devices" act={() => void shell.open("link")}>
          Link a device
        </Button>
        {devices && <Button act={() => you.askToSignOut()}>Sign out the others</Button>}
      </div>

      <h3>Name</h3>
      <NameForm
        name={shell.game.snapshot.name}
        label="Your name on the Top 10s, and for friends"
        save={(typed) => rename(shell, typed)}
      />

      <h3>A file of your matches</h3>
      <div class="you-part">
        <p class="note">The file has every match, and your player’s key: keep it private.</p>
        <Button icon="download" act={() => download(shell)}>
          Export
        </Button>
        <label class="button">
          <Icon name="upload" />
          Import
          <input type="file" onChange={({ currentTarget }) => choose(currentTarget)} />
        </label>
      </div>
      <Button class="link" act={() => you.askToErase()}>
        Erase my matches and records
      </Button>
    </Panel>
  );
}

/** @param {Schemas["Device"]} device */
function deviceRow({ name, seen_at, is_this }) {
  const seen = seen_at ? `Last opened: ${dayName(Date.parse(seen_at))}` : "Not seen lately";
  return (
    <li class="you-device">
      <strong>{name ?? (is_this ? "This browser" : "Another device, or a file")}</strong>{" "}
      <small>{is_this ? "This device" : seen}</small>
    </li>
  );
}
