// Watch how to play: the real table and panels, with a caption and buttons to pause, step and leave.

/**
 * @import { Screen, Shell } from "../shell.js"
 * @import { Script } from "./script.js"
 */
import { declarations } from "../../model/position.js";
import { DeclarationChoices } from "../../table/declaration.jsx";
import { Showdown, Sum } from "../../table/showdown.jsx";
import { Table } from "../../table/table.jsx";
import { Button, IconButton } from "../../ui/controls.jsx";
import { Notices } from "../../ui/notices.jsx";
import { Panel, PanelFrame } from "../../ui/panel.jsx";
import { sceneOf, wayOut } from "./script.js";
import script from "./watch.json";
import { Watching } from "./watching.js";

/** @param {Shell} shell */
export function create(shell) {
  return {
    /** @returns {Screen} */
    screen() {
      const demo = new Watching(shell, /** @type {Script} */ (/** @type {unknown} */ (script)));
      return {
        view: () => <Demo shell={shell} demo={demo} />,
        keys: () => ({ ArrowLeft: () => demo.stepBy(-1), ArrowRight: () => demo.stepBy(1) }),
        leave: () => demo.leave(),
      };
    },
  };
}

/** @param {{shell: Shell, demo: Watching}} props */
function Demo({ shell, demo }) {
  const { step, isFinished } = demo;
  const { title, caption, panel, selected = null } = step;
  const scene = sceneOf(demo.script, step);
  const { opponent, position } = scene;
  const review = demo.script.reviews[step.review ?? -1];
  const leave = () => shell.router.up();
  const transport = <Transport demo={demo} />;
  const { label, start } = wayOut(shell.game.snapshot.table);
  const play = (
    <Button class="primary" act={() => shell.open("lobby", { start })} data-home>
      {label}
    </Button>
  );
  return (
    <>
      <Table
        scene={scene}
        corner={!panel && [transport, <IconButton icon="close" label="Leave" act={leave} />]}
        notices={isFinished && <Notices notices={shell.notices()} />}
        buttons={isFinished && play}
      />
      {panel && (
        <PanelFrame.Provider
          value={{ name: "demo", message: caption, close: leave, isScreen: true, isCovered: Boolean(shell.panels.top) }}
        >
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
                <DeclarationChoices
                  position={position}
                  options={declarations(position, selected)}
                  chosen={0}
                  choose={() => {}}
                />
              </div>
            ) : (
              <Showdown key={review.number} review={review} opponent={opponent} />
            )}
            {panel === "score" && <Sum review={review} opponent={opponent} />}
          </Panel>
        </PanelFrame.Provider>
      )}
    </>
  );
}

/** @param {{demo: Watching}} props */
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
        data-repeats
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
        data-repeats
      />
    </>
  );
}
