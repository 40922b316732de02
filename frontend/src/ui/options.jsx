// Moves side by side. Each row unfolds to its sentence and the cards behind its counts.

/**
 * @import { ComponentChildren } from "preact"
 * @import { MoveOption } from "../model/types.js"
 */
import "./options.css";
import { useState } from "preact/hooks";
import { byRank } from "../model/arrangement.js";
import { optionName } from "../model/words/coach.js";
import { chance, kindName } from "../model/words/study.js";
import { Chip, chips, withCards } from "./cards.jsx";
import { classes, Icon } from "./controls.jsx";
import { Endings } from "./endings.jsx";
import { Grade } from "./grades.jsx";

/**
 * @typedef {object} Column
 * @property {string} head
 * @property {string} name In full.
 * @property {string} meaning
 * @property {(option: MoveOption) => string | string[] | null} of A figure, or cards to count. Null if it doesn't apply.
 * @property {"middling" | "wide"} [needs] The room without which it is left to the unfolded row.
 */

const MOST_LISTED = 12;

/** @type {(list: "outs" | "knock_cards" | "gin_cards") => Column["of"]} */
const cardsOf = (list) => (option) => (option.danger === null ? null : option[list]);
/** @type {(share: "danger" | "undercut_chance") => Column["of"]} */
const chanceOf = (share) => (option) => (option[share] === null ? null : chance(option[share]));

/** @type {Column[]} */
const COLUMNS = [
  {
    head: "Win",
    name: "Win",
    meaning: "your chance of winning the match",
    of: (option) => chance(option.win_chance, 1),
  },
  {
    head: "Outs",
    name: "Outs",
    meaning: "unseen cards that would meld for you",
    of: cardsOf("outs"),
    needs: "middling",
  },
  { head: "Knock", name: "To knock", meaning: "draws that let you knock", of: cardsOf("knock_cards"), needs: "wide" },
  { head: "Gin", name: "To gin", meaning: "draws that give gin", of: cardsOf("gin_cards"), needs: "wide" },
  {
    head: "Danger",
    name: "Danger",
    meaning: "the chance that the discard melds for your opponent",
    of: chanceOf("danger"),
    needs: "middling",
  },
  { head: "Undercut", name: "Undercut", meaning: "a knock’s risk", of: chanceOf("undercut_chance"), needs: "wide" },
];

/** @param {{options: MoveOption[], played?: MoveOption, unfolded?: number}} props The first `unfolded` rows start so. */
export function Options({ options, played, unfolded = 0 }) {
  const columns = COLUMNS.filter(({ of }) => options.some((option) => of(option)?.length));
  const meanings = columns.map(({ head, meaning }) => `${head}: ${meaning}.`).join(" ");
  return (
    <div class="options">
      <table aria-label="The options, best first">
        <thead>
          <tr>
            <th scope="col">Move</th>
            <th scope="col">Lost</th>
            {columns.map(({ head, needs }) => (
              <th scope="col" class={needs}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        {options.map((option, index) => (
          <Row option={option} columns={columns} isPlayed={option === played} startsOpen={index < unfolded} />
        ))}
      </table>
      <p class="note">{`Lost: points given up against the best move. ${meanings}`}</p>
    </div>
  );
}

/** @param {{option: MoveOption, columns: Column[], isPlayed: boolean, startsOpen: boolean}} props */
function Row({ option, columns, isPlayed, startsOpen }) {
  const [isOpen, setOpen] = useState(startsOpen);
  const { move, grade, loss, kind, reason, deadwood } = option;
  const figures = columns.map((column) => ({ ...column, figure: column.of(option) }));
  const evidence = figures.filter(({ figure }) => figure?.length);
  return (
    <tbody class={classes(isPlayed && "played", isOpen && "open")}>
      <tr>
        <th scope="row">
          <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            <Icon name="forward" />
            <span>
              {withCards(optionName(option))}
              {isPlayed && [" ", <small>yours</small>]}
            </span>
          </button>
        </th>
        <td>
          <Grade grade={grade} loss={loss} isBrief />
        </td>
        {figures.map(({ figure, needs }) => (
          <td class={needs}>{Array.isArray(figure) ? figure.length : figure}</td>
        ))}
      </tr>
      {isOpen && (
        <tr>
          <td colspan={columns.length + 2} class="evidence">
            <p>{withCards(reason)}</p>
            <Declared melds={move.melds} />
            <dl>
              {kind && <Fact name="Error">{kindName(kind)}</Fact>}
              <Fact name="Deadwood">{deadwood}</Fact>
              {evidence.map(({ name, figure, needs }) =>
                Array.isArray(figure) ? (
                  <Fact name={name}>
                    {figure.length > MOST_LISTED ? `${figure.length} cards` : chips(byRank(figure))}
                  </Fact>
                ) : (
                  needs && (
                    <Fact name={name} class={`unless-${needs}`}>
                      {figure}
                    </Fact>
                  )
                ),
              )}
            </dl>
            <Endings endings={option.endings} />
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** @param {{name: string, class?: string, children: ComponentChildren}} props */
function Fact({ name, children, ...props }) {
  return (
    <div {...props}>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** @param {{melds: string[][]}} props What a knock lays down. */
export function Declared({ melds }) {
  if (melds.length === 0) return null;
  return (
    <p class="note">
      {melds.map((meld) => [
        <span class="declared">
          {meld.map((card) => (
            <Chip card={card} />
          ))}
        </span>,
        " ",
      ])}
    </p>
  );
}
