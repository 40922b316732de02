// Link a device, at `/#/link`, or with the other device's code at `/#/link/CODE`. `?recover` only asks for a code.

/** @import { Route, Screen, Shell } from "../shell.js" */
import "./link.css";
import { inSentence } from "../../model/words/names.js";
import { Button, Form } from "../../ui/controls.jsx";
import { CodeToCarry } from "../code-to-carry.jsx";
import { Blank, Desk, Leaf } from "../desk.jsx";
import { LinkController } from "../linking.js";

/** @param {Shell} shell */
export function create(shell) {
  const { router } = shell;
  return {
    /** @type {(route: Route) => Screen} */
    screen({ path: [typed], query }) {
      const { visit } = router;
      const onLinked = () => {
        if (router.visit !== visit) return;
        // The code has done its work, and shouldn't stay in the browser's history.
        router.rewrite("/link");
        shell.speech.say("Linked.");
      };
      const isRecovery = query.has("recover");
      const hasCode = Boolean(typed) || isRecovery;
      const link = new LinkController(shell, { typed, onLinked });
      return {
        view: () => <Link shell={shell} link={link} hasCode={hasCode} isRecovery={isRecovery} />,
        leave: () => link.stop(),
      };
    },
  };
}

/** @param {{shell: Shell, link: LinkController, hasCode: boolean, isRecovery: boolean}} props */
function Link({ shell, link, hasCode, isRecovery }) {
  const { name } = shell.game.snapshot;
  const toGames = (
    <Button class="primary" act={() => shell.router.replace("/games")}>
      See your matches
    </Button>
  );
  return (
    <Desk
      shell={shell}
      eyebrow="Your player"
      title={isRecovery ? "Get my games back" : "Link a device"}
      parent="/"
      look={link.isLinked || hasCode ? "narrow" : undefined}
      message={link.message}
    >
      {link.isLinked ? (
        <Blank title="Linked" buttons={toGames}>
          {`${name ? `You play as ${inSentence(name)} here.` : "You are the same player here."} All your matches, records and friends are on this device too.`}
        </Blank>
      ) : (
        <div class="leaves">
          {!hasCode && <Offer link={link} />}
          <Join link={link} hasCode={hasCode} />
          {isRecovery && (
            <Leaf title="No code?">
              <p class="note">
                A device that you have played on can show one, under Settings, Your player, Link a device. A file that
                you exported can be imported under Your player. Or ask whoever runs this server, who can give you a
                code.
              </p>
            </Leaf>
          )}
        </div>
      )}
    </Desk>
  );
}

/** @param {{link: LinkController}} props */
function Offer({ link }) {
  const { code } = link;
  return (
    <Leaf title="On one device, show a code">
      {code ? (
        <CodeToCarry code={code} label="Or open this link there">
          On the other device, type it under Settings, Your player, Link a device. It works once, for ten minutes.
          Whoever uses it becomes you, so keep it to yourself.
        </CodeToCarry>
      ) : (
        <>
          <p class="note">
            A phone, a tablet, another browser or the installed app can all be the same player, with no account. Begin a
            match on one, and finish it on another.
          </p>
          <Button icon="devices" class="primary" act={() => link.makeCode()}>
            Show a code
          </Button>
        </>
      )}
    </Leaf>
  );
}

/** @param {{link: LinkController, hasCode: boolean}} props */
function Join({ link, hasCode }) {
  return (
    <Leaf title={hasCode ? "Link this device?" : "On the other, type it in"}>
      <p class="note">Use a code from a device of your own, or your recovery code. Nothing on this device is lost.</p>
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
        <Button type="submit" class={hasCode && "primary"}>
          Link
        </Button>
      </Form>
    </Leaf>
  );
}
