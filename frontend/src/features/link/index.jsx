// Link a device, at `/#/link`, or with the other device's code at `/#/link/CODE`.

/** @import { Route, Screen, Shell } from "../shell.js" */
import "./link.css";
import { Button, Form } from "../../ui/controls.jsx";
import { QrCode } from "../../ui/qr.jsx";
import { ShareField } from "../../ui/share.jsx";
import { Blank, Desk, Leaf } from "../desk.jsx";
import { useSharedAddress } from "../home-network.jsx";
import { LinkController } from "./controller.js";

/** @param {Shell} shell */
export function create(shell) {
  const { router } = shell;
  /** @type {(() => unknown) | undefined} */
  let afterwards;
  return {
    /** @param {{onLinked?: () => unknown}} wish With `onLinked`, the player is brought back once the device is linked. */
    open({ onLinked } = {}) {
      afterwards = onLinked;
      router.go("/link");
    },

    /** @type {(route: Route) => Screen} */
    screen({ path: [typed] }) {
      const [then, { visit }] = [afterwards, router];
      afterwards = undefined;
      const onLinked = () => {
        if (router.visit !== visit) return;
        // A code works once, so a reload mustn't offer it again.
        router.rewrite("/link");
        shell.speech.say("Linked.");
        if (then) router.up();
        then?.();
      };
      const link = new LinkController(shell, { typed, onLinked });
      return { view: () => <Link shell={shell} link={link} />, leave: () => link.stop() };
    },
  };
}

/** @param {{shell: Shell, link: LinkController}} props */
function Link({ shell, link }) {
  const history = (
    <Button class="primary" act={() => shell.router.replace("/history")}>
      See your matches
    </Button>
  );
  return (
    <Desk
      shell={shell}
      title="Link a device"
      look={link.isLinked || link.isInvited ? "narrow" : undefined}
      message={link.message}
    >
      {link.isLinked ? (
        <Blank title="Linked" buttons={history}>
          Both devices are now one player, with all the matches and the better records of both.
        </Blank>
      ) : (
        <div class="leaves">
          {!link.isInvited && <Offer link={link} />}
          <Join link={link} />
        </div>
      )}
    </Desk>
  );
}

/** @param {{link: LinkController}} props */
function Offer({ link }) {
  const { code } = link;
  const { address, isReachable, help } = useSharedAddress();
  const url = `${address}/#/link/${code}`;
  return (
    <Leaf title="On one device, show a code">
      {code ? (
        <>
          {help}
          <div class="link-code" role="status">
            {isReachable && <QrCode text={url} label="A QR code of the link" />}
            <strong translate={false}>{code}</strong>
          </div>
          <p class="note">
            {isReachable ? "Scan it, or type" : "Type"} it under Study, Link a device. It works once, for ten minutes.
            Whoever uses it becomes you, so keep it to yourself.
          </p>
          <ShareField id="link-address" label="Or open this link there" text={url} />
        </>
      ) : (
        <>
          <p class="note">
            A phone, a tablet, another browser or the installed app can all be the same player, with no account. Begin a
            match on one, and finish it on another.
          </p>
          <Button icon="devices" class="primary" act={() => link.makeCode()} data-once>
            Show a code
          </Button>
        </>
      )}
    </Leaf>
  );
}

/** @param {{link: LinkController}} props */
function Join({ link }) {
  return (
    <Leaf title={link.isInvited ? "Link this device?" : "On the other, type it in"}>
      <p class="note">
        The two become one player for good, and nothing of either is lost. Use only a code from a device of your own.
      </p>
      <Form class="field" submit={() => link.join()}>
        <label class="field-label" for="link-code">
          The code
        </label>
        <input
          class="field-input"
          id="link-code"
          value={link.typed}
          onInput={({ currentTarget }) => {
            link.typed = currentTarget.value;
          }}
          autocomplete="one-time-code"
          autocapitalize="characters"
          spellcheck={false}
        />
        <Button type="submit" class={link.isInvited && "primary"}>
          Link
        </Button>
      </Form>
    </Leaf>
  );
}
