/** @import { Onward } from "../model/types.js" */
import { Button, Icon, IconButton } from "./controls.jsx";

/** @typedef {{code: string, message: string, action?: Onward, dismiss?: () => void}} Notice */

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
