// A chapter's step, on the table.

/**
 * @import { Shell } from "../shell.js"
 * @import { Chapter, Pick } from "./controller.js"
 */
import { SeenCards } from "../../table/tracker.jsx";
import { Chip } from "../../ui/cards.jsx";
import { Button, classes, Icon, IconButton } from "../../ui/controls.jsx";
import { Grade } from "../../ui/grades.jsx";
import { LookCloser, ScoreLine, StudyTable } from "../study-table.jsx";

/** @type {(shell: Shell, chapter: Chapter) => void} */
export function lookCloser(shell, chapter) {
  const { position, opponent } = chapter.scene();
  shell.open("evidence", { position, opponent, line: chapter.puzzle.position, isUnsolved: chapter.wantsMove });
}

/** @param {{shell: Shell, chapter: Chapter, title: string}} props */
export function Lesson({ shell, chapter, title }) {
  const { index, step, content, wantsMove, wantsCards, telling } = chapter;
  const scene = { ...chapter.scene(), badge: telling.graded && <Grade {...telling.graded} /> };
  const plaque = (
    <p class="plaque titled course-plaque" style={{ "--done": (index + 1) / content.steps.length }}>
      <strong>{title}</strong> <span class="spoken">{`Step ${index + 1} of ${content.steps.length}.`}</span>{" "}
      <ScoreLine score={scene.position.score} opponent={scene.opponent} />
    </p>
  );
  const corner = [
    wantsMove ? (
      <Button key="show" act={() => chapter.showAnswer()}>
        Show me
      </Button>
    ) : (
      <IconButton key="back" icon="back" label="Previous step" act={() => chapter.back()} aria-disabled={index === 0} />
    ),
    <LookCloser key="closer" open={() => lookCloser(shell, chapter)} />,
    <IconButton key="leave" icon="close" label="Leave" act={() => shell.router.up("/course")} />,
  ];
  // Keyed, so that the focus leaves it for the choices when there are some to make.
  const onward = !wantsMove && (
    <Button key={wantsCards} class="primary" act={() => chapter.next()} data-home={!wantsCards} data-once>
      {wantsCards ? "Check" : "Next"}
    </Button>
  );
  const aside = [<SeenCards {...scene} />, step.pick && <Picks key={index} chapter={chapter} {...step.pick} />];
  return <StudyTable shell={shell} scene={scene} plaque={plaque} corner={corner} aside={aside} buttons={onward} />;
}

/** @param {Pick & {chapter: Chapter}} props The cards to choose among, which take the place of the piles. */
function Picks({ chapter, choices, answer, notes }) {
  const { picked, isChecked } = chapter;
  return (
    // biome-ignore lint/a11y/useSemanticElements: the cards are no form
    <div class="picks" role="group" aria-label="Cards to choose from">
      {choices.map((card, at) => {
        const [isPicked, isAnswer] = [picked.includes(card), answer.includes(card)];
        const verdict = isPicked === isAnswer ? "right" : isPicked ? "wrongly chosen" : "missed";
        return (
          <button
            type="button"
            class={classes("pick", isChecked && (isAnswer ? "answer" : "no-answer"))}
            data-choice={card}
            data-home={at === 0}
            aria-pressed={isPicked}
            disabled={isChecked}
            onClick={() => chapter.toggle(card)}
          >
            <Chip card={card} />
            {isChecked && [<small>{notes[card]}</small>, <span class="spoken">{`, ${verdict}`}</span>]}
            {isPicked && <Icon name={isChecked && !isAnswer ? "close" : "check"} />}
          </button>
        );
      })}
    </div>
  );
}
