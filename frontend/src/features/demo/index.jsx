// Watch how to play: the real table and panels, with a caption and buttons to pause, step and leave.

/** @import { Screen, Shell } from "../shell.js" */
import { declarations } from "../../model/position.js";
import { DeclarationChoices } from "../../table/declaration.jsx";
import { Showdown, Sum } from "../../table/showdown.jsx";
import { Table } from "../../table/table.jsx";
import { Button, IconButton } from "../../ui/controls.jsx";
import { Panel, PanelFrame } from "../../ui/panel.jsx";
import { DemoController } from "./controller.js";

/** @param {Shell} shell */
export function create(shell) {
  return {
    /** @returns {Promise<Screen>} */
    async screen() {
      const demo = new DemoController(shell, await (await fetch("/demo.json")).json());
      return { view: () => <Demo demo={demo} leave={() => shell.router.up()} />, leave: () => demo.leave() };
    },
  };
}

/** @param {{demo: DemoController, leave: () => void}} props */
function Demo({ demo, leave }) {
  const { script, step, index } = demo;
  const { opponent, review } = script;
  const { title, caption, panel, selected = null, pressed } = step;
  const position = script.positions[step.position];
  const scene = {
    deal: "demonstration",
    isDealing: index === 0,
    position,
    opponent,
    selected,
    pressed,
    said: title,
    prompt: caption,
  };
  const transport = <Transport demo={demo} />;
  const done = demo.isFinished && (
    <Button class="primary" act={leave} data-home>
      Let’s play
    </Button>
  );
  return (
    <>
      <Table
        scene={scene}
        buttons={done}
        corner={!panel && [transport, <IconButton icon="close" label="Leave" act={leave} />]}
      />
      {panel && (
        <PanelFrame.Provider value={{ name: "demo", message: caption, close: leave }}>
          <Panel
            eyebrow="How to play"
            title={title}
            size="wide"
            buttons={transport}
            isReading
            describedBy="demo-message"
          >
            {panel === "declaration" ? (
              <div inert>
                <DeclarationChoices options={declarations(position, selected)} chosen={0} choose={() => {}} />
              </div>
            ) : (
              <Showdown review={review} opponent={opponent} />
            )}
            {panel === "score" && <Sum review={review} opponent={opponent} />}
          </Panel>
        </PanelFrame.Provider>
      )}
    </>
  );
}

/** @param {{demo: DemoController}} props */
function Transport({ demo }) {
  const { index, isPlaying, isFinished } = demo;
  return (
    <>
      <IconButton
        id="demo-back"
        icon="step-back"
        label="Previous step"
        act={() => demo.stepBy(-1)}
        aria-disabled={index === 0}
      />
      {!isFinished && (
        <IconButton
          id="demo-play"
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause" : "Play"}
          act={() => demo.toggle()}
          class="primary"
          data-home
        />
      )}
      <IconButton
        id="demo-forward"
        icon="step-forward"
        label="Next step"
        act={() => demo.stepBy(1)}
        aria-disabled={isFinished}
      />
    </>
  );
}
