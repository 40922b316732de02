/** @import { Shell } from "../shell.js" */
import { Panel } from "../../ui/panel.jsx";
import { Items } from "./index.jsx";

/** @param {Shell} shell */
export function create(shell) {
  const view = () => (
    <Panel title="Help" size="narrow">
      <Items shell={shell} place="help" />
    </Panel>
  );
  return { open: () => shell.panels.open({ name: "help", view }) };
}
