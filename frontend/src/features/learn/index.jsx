// Learn to play, at `/#/learn/LESSON`.

/**
 * @import { Route, Screen, Shell } from "../shell.js"
 * @import { Script } from "./script.js"
 */
import "./learn.css";
import { Button, classes, IconButton } from "../../ui/controls.jsx";
import { Notices } from "../../ui/notices.jsx";
import { StudyTable } from "../study-table.jsx";
import lessons from "./learn.json";
import { Learning } from "./learning.js";
import { wayOut } from "./script.js";

/** @param {Shell} shell */
export function create(shell) {
  return {
    /**
     * @param {Route} route
     * @returns {Screen}
     */
    screen({ path }) {
      const learning = new Learning(shell, /** @type {Script} */ (/** @type {unknown} */ (lessons)), Number(path[0]));
      return {
        view: () => <Lesson shell={shell} learning={learning} />,
        keys: () => learning.keys(),
        leave: () => learning.leave(),
      };
    },
  };
}

/** @param {{shell: Shell, learning: Learning}} props */
function Lesson({ shell, learning }) {
  const { step, index, isFinished } = learning;
  const corner = (
    <>
      <IconButton icon="back" label="Previous step" act={() => learning.back()} aria-disabled={index === 0} />
      <IconButton icon="close" label="Leave" act={() => shell.router.up()} />
    </>
  );
  const { label, start } = wayOut(shell.game.snapshot.table);
  const onward = isFinished ? (
    <>
      <Button act={() => shell.router.replace("/course")}>The course</Button>
      <Button class="primary" act={() => shell.open("lobby", { start })} data-home>
        {label}
      </Button>
    </>
  ) : (
    // Keyed, so that the focus leaves it for the cards when there is something to do there.
    <Button
      key={Boolean(step.task)}
      class="primary"
      act={() => learning.next()}
      aria-disabled={Boolean(step.task)}
      data-home={!step.task}
    >
      Next
    </Button>
  );
  return (
    <StudyTable
      shell={shell}
      scene={learning.scene()}
      look={classes("teaching", ...(step.untaught ?? []).map((part) => `no-${part}`))}
      plaque={<Progress learning={learning} />}
      corner={corner}
      notices={isFinished && <Notices notices={shell.notices()} />}
      buttons={!step.task?.move && onward}
    />
  );
}

/** @param {{learning: Learning}} props */
function Progress({ learning: { lessons: all, lesson } }) {
  return (
    <p class="plaque titled">
      <strong>
        Lesson {lesson} of {all.length}
      </strong>
      <span class="milestones" aria-hidden="true">
        {all.map((_, index) => (
          <i class={index < lesson ? "reached" : undefined} />
        ))}
      </span>
    </p>
  );
}
