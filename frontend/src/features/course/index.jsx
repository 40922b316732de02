// The course. `/#/course` lists its chapters, `/#/course/CHAPTER/STEP` plays one, and `?kind=KIND` opens the chapter for
// that kind of error.

/**
 * @import { Route, Screen, Shell } from "../shell.js"
 * @import { Content } from "./controller.js"
 */
import "./course.css";
import { Button } from "../../ui/controls.jsx";
import { withTerms } from "../../ui/term.jsx";
import { Desk, Leaf } from "../desk.jsx";
import { CHAPTERS, knownLessons, readLessons } from "../lessons.js";
import { Ways } from "../ways.jsx";
import { Chapter } from "./controller.js";
import file from "./course.json";
import { Lesson, lookCloser } from "./lesson.jsx";

/** The figures are matches won in 100. */
const COURSE = /** @type {{before: number, after: number, chapters: Record<string, Content>}} */ (
  /** @type {unknown} */ (file)
);
const ICONS = /** @type {const} */ (["tracker", "cards", "shield", "flag", "scoresheet"]);

/** @param {Shell} shell */
export function create(shell) {
  return {
    /** @type {(route: Route) => Screen | null} */
    screen({ path: [name, step], query }) {
      const found = CHAPTERS.find(({ id, kinds }) => (name ? id === name : kinds.includes(query.get("kind") ?? "")));
      readLessons(shell.game);
      if (!found) return name ? null : { view: () => <Contents shell={shell} /> };
      const chapter = new Chapter(shell, found.id, COURSE.chapters[found.id], Number(step));
      const parts = { shell, chapter, title: found.title };
      return {
        view: () => (chapter.isOver ? <Summary {...parts} /> : <Lesson {...parts} />),
        keys: () => (chapter.isOver ? {} : { ...chapter.keys(), l: () => lookCloser(shell, chapter) }),
      };
    },
  };
}

/** @param {{shell: Shell}} props */
function Contents({ shell }) {
  const ways = CHAPTERS.map(({ id, title }, at) => {
    const [{ rule, summary }, isDone] = [COURSE.chapters[id], knownLessons(shell.game).chapters.includes(id)];
    const act = () => shell.router.go(`/course/${id}`);
    return { icon: ICONS[at], title, line: isDone ? `Done. ${rule}` : summary, act, isDone };
  });
  return (
    <Desk shell={shell} eyebrow="Improve" title="The course" parent="/improve" look="narrow">
      <Ways ways={ways} />
      <Leaf>
        <p class="note">
          {`Each chapter takes a few minutes, and gives you one rule of thumb. A computer player with a club player’s habits wins ${Math.round(COURSE.before)} matches in 100 against Careful. With all five rules it wins ${Math.round(COURSE.after)}.`}
        </p>
      </Leaf>
    </Desk>
  );
}

/** @param {{shell: Shell, chapter: Chapter, title: string}} props */
function Summary({ shell, chapter: { id, content, results }, title }) {
  const done = [id, ...knownLessons(shell.game).chapters];
  const next = CHAPTERS.find((each) => !done.includes(each.id));
  const right = [...results.values()].filter(Boolean).length;
  const play = () => shell.open("lobby", { start: { opponent: "careful", mode: "practice" } });
  const buttons = [
    <Button class={!next && "primary"} act={play}>
      Play Careful
    </Button>,
    next && (
      <Button class="primary" act={() => shell.router.replace(`/course/${next.id}`)} data-home>
        Next chapter
      </Button>
    ),
  ];
  const basis = id === CHAPTERS[0].id ? "" : ", on top of the earlier ones";
  return (
    <Desk shell={shell} eyebrow="Chapter done" title={title} parent="/course" look="narrow" buttons={buttons}>
      <Leaf title="The rule of thumb">
        <p class="rule-of-thumb">{withTerms(content.rule)}</p>
        <p>{content.limit}</p>
        <p class="note">
          {`A computer player with a club player’s habits won ${content.gain.toFixed(1)} more matches in every 100 against Careful by learning this rule${basis}.`}
        </p>
      </Leaf>
      <Leaf title={`${right} of ${results.size} right at the first try`}>
        <p class="note">{next ? `Next: ${next.title}.` : "That is the whole course. Now try it at the table."}</p>
      </Leaf>
    </Desk>
  );
}
