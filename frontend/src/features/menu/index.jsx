/** @import { MenuItem, Shell } from "../shell.js" */
import { Button } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";

/** @param {Shell} shell */
export function create(shell) {
  return { open: () => shell.panels.open({ name: "menu", view: () => <Menu shell={shell} /> }) };
}

/** @param {{shell: Shell}} props */
function Menu({ shell }) {
  const own = shell.router.screen.menu?.();
  const buttons = [
    own && <Button act={() => shell.router.home()}>Home</Button>,
    <Button act={shell.panels.close} class="primary" data-home>
      {own ? "Resume" : "Back"}
    </Button>,
  ];
  return (
    <Panel title="Menu" eyebrow={own?.title} size="narrow" buttons={buttons}>
      <Items shell={shell} place="menu" more={own?.items} />
    </Panel>
  );
}

/** @param {{shell: Shell, place: "menu" | "help", more?: MenuItem[]}} props */
export function Items({ shell, place, more = [] }) {
  const features = shell.entries(place).map((entry) => ({ ...entry, act: () => shell.open(entry.name) }));
  return (
    <div class={`menu in-${place}`}>
      {[...features, ...more].map(({ label, icon, act }) => (
        <Button key={label} icon={icon} class="quiet" act={act}>
          {label}
        </Button>
      ))}
    </div>
  );
}
