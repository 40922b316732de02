// Help for a link that is meant for another device, when the page was opened by an address such as 127.0.0.1.

import "./home-network.css";
import { useState } from "preact/hooks";
import { gameAddress, isLoopback, withHost } from "../model/address.js";

/** Returns the game's address for such a link, whether other devices can use it, and the help that mends it. */
export function useSharedAddress() {
  const [host, setHost] = useState("");
  const own = gameAddress();
  const address = withHost(own, host) ?? own;
  const isReachable = !isLoopback(address);
  const help = isLoopback(own) && <HomeNetwork host={host} setHost={setHost} isSolved={isReachable} />;
  return { address, isReachable, help };
}

/** @param {{host: string, setHost: (host: string) => void, isSolved: boolean}} props */
function HomeNetwork({ host, setHost, isSolved }) {
  return (
    <details class="home-network">
      <summary>{isSolved ? "The link is for your home network" : "This link works only on this computer"}</summary>
      <ol>
        <li>
          To let in other devices on your home network, stop the game and start it with this:
          <code translate={false}>{`gin-rummy serve --host 0.0.0.0 --port ${location.port || 80}`}</code>
        </li>
        <li>Find this computer’s IP address in its network settings, and type it here. The link changes to suit.</li>
      </ol>
      <div class="field">
        <label class="field-label" for="own-address">
          This computer’s address
        </label>
        <input
          class="field-input"
          id="own-address"
          value={host}
          placeholder="Such as 192.168.1.20"
          autocapitalize="none"
          spellcheck={false}
          onInput={(event) => setHost(event.currentTarget.value)}
        />
      </div>
    </details>
  );
}
