// Wires the page together: input calls actions, actions update the state, and the state is rendered.

import { followAddress, writeAddress } from "./actions/address.js";
import { receive } from "./actions/playback.js";
import { followSettings } from "./actions/settings.js";
import { installCardArt } from "./art/cards.js";
import { ignoreStrayTaps } from "./input/double-tap.js";
import { listenToDrags } from "./input/drag.js";
import { listenToKeys } from "./input/keys.js";
import { afterPressShows, showPresses } from "./input/press.js";
import { GLIDE_MS } from "./settings.js";
import { game, state, subscribe, update } from "./state.js";
import { withGliding } from "./table/motion.js";
import { keepingFocus } from "./view/focus.js";
import { pageView } from "./view/page.js";
import { render } from "./view/vdom.js";

const CLOCK_TICK_MS = 1000;
const root = /** @type {HTMLElement} */ (document.getElementById("page"));

function renderPage() {
  const { settings, demo, replay, shownMoves } = state;
  const duration = settings.reducedMotion ? 0 : GLIDE_MS[settings.speed];
  const isDealing = demo ? demo.index === 0 : (replay?.step ?? shownMoves) === 0;
  keepingFocus(() => withGliding(() => render(root, pageView(state)), { duration, isDealing }));
}

installCardArt();
root.replaceChildren();
subscribe(() => afterPressShows(renderPage));
subscribe(writeAddress);
game.subscribe(receive);

followSettings();
followAddress();
window.addEventListener("popstate", followAddress);
listenToKeys();
listenToDrags();
ignoreStrayTaps();
showPresses();
setInterval(() => {
  if (!document.hidden && game.snapshot.table) update({});
}, CLOCK_TICK_MS);
