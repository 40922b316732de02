/** @import { Onward } from "../model/types.js" */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Button, Icon, IconButton } from "./controls.jsx";

/** @typedef {{code: string, message: string, action?: Onward, dismiss?: () => void}} Notice */

/** The notices that call the player to another match. */
export const Calls = createContext(/** @type {Notice[]} */ ([]));

/** Shows the calls, on a screen that has no notices of its own. */
export function CallNotices() {
  return <Notices notices={useContext(Calls)} />;
}

/** @param {{notices: Notice[]}} props */
export function Notices({ notices }) {
  return (
    <div class="notices" role="status">
      {notices.map(({ code, message, action, dismiss }) => (
        <div class="notice" key={code} data-notice={code}>
          {!dismiss && <Icon name="offline" />}
          <p>{message}</p>
          {action && <Button act={action.act}>{action.label}</Button>}
          {dismiss && <IconButton icon="close" label="Dismiss" act={dismiss} />}
        </div>
      ))}
    </div>
  );
}
