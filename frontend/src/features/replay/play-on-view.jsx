// The table while a hand is played on, and both endings side by side.

/**
 * @import { MoveOption, Review } from "../../model/types.js"
 * @import { Shell } from "../shell.js"
 * @import { PlayOn } from "./play-on.js"
 */
import "./play-on.css";
import { laidOut } from "../../model/arrangement.js";
import { asScored } from "../../model/position.js";
import { optionPlayed } from "../../model/study.js";
import { optionName, signed } from "../../model/words/coach.js";
import { tellResult } from "../../model/words/narration.js";
import { Showdown } from "../../table/showdown.jsx";
import { SeenCards } from "../../table/tracker.jsx";
import { withCards } from "../../ui/cards.jsx";
import { Button, IconButton } from "../../ui/controls.jsx";
import { Grade } from "../../ui/grades.jsx";
import { Panel } from "../../ui/panel.jsx";
import { LookCloser, ScoreLine, StudyTable } from "../study-table.jsx";

/** @type {(shell: Shell, playing: PlayOn) => void} */
export function compareEndings(shell, playing) {
  shell.panels.open({ name: "endings", view: () => <BothEndings shell={shell} playing={playing} /> });
}

/** @type {(shell: Shell, playing: PlayOn) => void} */
export function lookCloser(shell, { position, opponent, line }) {
  shell.open("evidence", { position, opponent, line });
}

/** @param {{shell: Shell, playing: PlayOn}} props */
export function PlayOnTable({ shell, playing }) {
  const { table, review, opponent, about } = playing;
  const usual = table.scene();
  const { said, prompt = usual.prompt } = playing.telling;
  const scene = {
    ...usual,
    deal: `playing on ${playing.study.review.number}`,
    position: review ? asScored(usual.position, review) : usual.position,
    opponentCards: review ? laidOut(review.opponent) : undefined,
    laidOff: review?.you.layoffs.map(({ card }) => card),
    isBusy: playing.isBusy,
    said,
    prompt: table.remark ?? prompt,
    actions: review ? undefined : usual.actions,
  };
  const plaque = (
    <p class="plaque titled">
      <strong>Playing on</strong> <ScoreLine score={about.score} opponent={opponent} />
    </p>
  );
  const corner = [
    <LookCloser open={() => lookCloser(shell, playing)} />,
    <IconButton icon="restart" label="Start again" act={() => playing.startAgain()} />,
    <IconButton icon="close" label="Leave" act={() => shell.router.up()} />,
  ];
  const buttons = review && (
    <Button class="primary" act={() => compareEndings(shell, playing)} data-home>
      Compare
    </Button>
  );
  const aside = !review && <SeenCards {...scene} />;
  return <StudyTable shell={shell} scene={scene} plaque={plaque} corner={corner} aside={aside} buttons={buttons} />;
}

/** @param {{shell: Shell, playing: PlayOn}} props */
function BothEndings({ shell, playing }) {
  const { review, study, departure, about, opponent } = playing;
  if (!review) return null;
  const again = () => {
    shell.panels.close();
    playing.startAgain();
  };
  const buttons = [
    <Button act={again}>Start again</Button>,
    <Button class="primary" act={() => shell.router.up()}>
      Done
    </Button>,
  ];
  const played = departure && optionPlayed(departure.decision.options, departure.decision.played);
  return (
    <Panel eyebrow="Playing on" title="Both endings" size="wide" isReading buttons={buttons}>
      <div class="both-endings">
        <Outcome title="As played" review={study.review} opponent={about.opponent} choice={played} />
        <Outcome title="This time" review={review} opponent={opponent} choice={departure?.tried} />
      </div>
      <p class="caveat">
        {departure
          ? "One deal proves nothing: a good move can lose on these cards, and a poor one win. The coach’s grades are an average over all the cards that you couldn’t see."
          : "You made the same moves, so the hand ended the same way. One deal proves nothing about them."}
      </p>
      <h3>As played</h3>
      <Showdown review={study.review} opponent={about.opponent} />
      <h3>This time</h3>
      <Showdown review={review} opponent={opponent} />
    </Panel>
  );
}

/** @param {{title: string, review: Review, opponent: string, choice?: MoveOption}} props `choice` is where they part. */
function Outcome({ title, review, opponent, choice }) {
  return (
    <div class="outcome">
      <h3>{title}</h3>
      <p class="points">{signed(review.winner === "opponent" ? -review.points : review.points, 0)}</p>
      <p>{tellResult(review, opponent)}</p>
      {choice && (
        <p>
          {withCards(optionName(choice))} <Grade grade={choice.grade} loss={choice.loss} />
        </p>
      )}
    </div>
  );
}
