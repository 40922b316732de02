/** @import { MatchRecord } from "../model/types.js" */
import { capitalised } from "../model/words/labels.js";
import { Button } from "./controls.jsx";
import { DataTable } from "./figures.jsx";

/** @param {{record: MatchRecord, review: (hand: number) => unknown}} props */
export function ScoreSheet({ record: { match, opponent }, review }) {
  const rows = match.hands.map(({ number, outcome, winner, points }) => [
    <Button class="link" act={() => review(number)}>
      Hand {number}
    </Button>,
    capitalised(outcome),
    winner === "you" && points,
    winner === "opponent" && points,
  ]);
  const total = ["Total", null, match.score.you, match.score.opponent];
  return (
    <div class="score-sheet">
      <DataTable
        caption="Open a hand to review it"
        columns={["Hand", "Ending", "You", opponent]}
        rows={[...rows, total]}
      />
    </div>
  );
}
