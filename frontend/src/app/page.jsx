// The whole page: one screen, the panels over it, and the live region.

/** @import { Shell } from "../features/shell.js" */
import { Fragment } from "preact";
import { PanelFrame } from "../ui/panel.jsx";
import { Explain } from "../ui/term.jsx";

/** @param {{shell: Shell}} props */
export function Page({ shell: { router, panels, speech, open } }) {
  const { screen, visit } = router;
  const clock = screen.clock?.();
  return (
    <Explain.Provider value={(word) => open("glossary", word)}>
      <Fragment key={visit}>{screen.view()}</Fragment>
      {panels.all.map((panel) => {
        const { name, message } = panel;
        const frame = { name, message, close: panels.close, isCovered: panel !== panels.top, clock };
        return (
          <PanelFrame.Provider key={name} value={frame}>
            {panel.view()}
          </PanelFrame.Provider>
        );
      })}
      <div class="spoken" id="announcer" aria-live="polite">
        {speech.lines.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </Explain.Provider>
  );
}
