// The whole page: one screen, the panels over it, and the live region.

/** @import { Shell } from "../features/shell.js" */
import { Calls } from "../ui/notices.jsx";
import { PanelFrame } from "../ui/panel.jsx";
import { Explain } from "../ui/term.jsx";

/** @param {{shell: Shell}} props */
export function Page({ shell: { game, router, panels, speech, settings, calls, open } }) {
  const { screen, visit } = router;
  const clock = settings.current.quiet ? null : screen.clock?.();
  return (
    <Explain.Provider value={(word) => open("glossary", word)}>
      <Calls.Provider key={visit} value={panels.top ? [] : calls()}>
        {screen.view()}
      </Calls.Provider>
      {panels.all.map((panel) => {
        const { name } = panel;
        const [message, isCovered] = [
          game.notices.holds(panel.message) ? panel.message : undefined,
          panel !== panels.top,
        ];
        const frame = { name, message, close: panels.close, isCovered, clock, calls: isCovered ? [] : calls() };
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
