// Home: what a returning player sees at `/`.

/**
 * @import { Notice } from "../../ui/notices.jsx"
 * @import { Screen, Shell } from "../shell.js"
 */
import "./home.css";
import { Button, classes, IconButton } from "../../ui/controls.jsx";
import { Agenda } from "../agenda.js";
import { Desk } from "../desk.jsx";
import { Ways } from "../ways.jsx";
import { forToday, needs, toCarryOn } from "./ways.js";

/** @param {Shell} shell */
export function create(shell) {
  /** @type {() => Notice[]} */
  let waiting = () => [];
  return {
    /** @returns {Screen} */
    screen() {
      const agenda = new Agenda(shell);
      const listFriends = (/** @type {{waiting: () => Notice[]}} */ friend) => {
        waiting = friend.waiting;
        shell.redraw();
      };
      shell.load("friend").then(listFriends, () => {});
      return {
        view: () => <Home shell={shell} agenda={agenda} waiting={waiting()} />,
        keys: () => ({ Escape: () => void shell.open("menu") }),
        leave: () => agenda.stop(),
      };
    },
  };
}

/** @param {{shell: Shell, agenda: Agenda, waiting: Notice[]}} props */
function Home({ shell, agenda, waiting }) {
  // What needs the player is listed here, so it needs no notice.
  const notices = () => shell.notices().filter(({ code }) => code !== "friend");
  const matches = [needs(waiting), toCarryOn(shell)];
  const hasMatches = matches.flat().length > 0;
  const buttons = [
    <Button act={() => void shell.open("friend")}>Friends</Button>,
    <Button act={() => void shell.open("improve")}>Improve</Button>,
    <Button class="primary" act={() => void shell.open("lobby")}>
      Play
    </Button>,
  ];
  return (
    <Desk
      shell={{ router: shell.router, notices }}
      eyebrow="Gin Rummy"
      title="Home"
      parent={null}
      corner={<IconButton icon="menu" label="Menu" act={() => void shell.open("menu")} />}
      look={classes("home", !hasMatches && "narrow")}
      buttons={buttons}
    >
      <div class="leaves">
        {hasMatches && (
          <div class="pile-of-leaves">
            <Ways title="Waiting for you" ways={matches[0]} />
            <Ways title="Carry on" ways={matches[1]} />
          </div>
        )}
        <div class="pile-of-leaves">
          <Ways title="Today" ways={forToday(shell, agenda)} />
        </div>
      </div>
    </Desk>
  );
}
