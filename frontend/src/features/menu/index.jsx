/** @import { Shell } from "../shell.js" */
import { Button } from "../../ui/controls.jsx";
import { Panel } from "../../ui/panel.jsx";

/** @param {Shell} shell */
export function create(shell) {
  return { open: () => shell.panels.open({ name: "menu", view: () => <Menu shell={shell} /> }) };
}

/** @param {{shell: Shell}} props */
function Menu({ shell }) {
  const own = shell.router.screen.menu?.();
  const features = shell.entries("menu").map((entry) => ({ ...entry, act: () => shell.open(entry.name) }));
  const back = (
    <Button act={shell.panels.close} class="primary" data-home>
      {own ? "Resume" : "Back"}
    </Button>
  );
  return (
    <Panel title="Menu" eyebrow={own?.title} size="narrow" buttons={back}>
      <div class="menu">
        {[...features, ...(own?.items ?? [])].map(({ label, icon, act }) => (
          <Button key={label} icon={icon} class="quiet" act={act}>
            {label}
          </Button>
        ))}
      </div>
    </Panel>
  );
}
