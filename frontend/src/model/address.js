// The game's own address, for links that are opened elsewhere.

/** Returns the address of this page with no last slash: its origin, and any path that a proxy has put it under. */
export function gameAddress() {
  return new URL(".", location.href).href.slice(0, -1);
}

/** @param {string} address Whether it leads to the very device that it is opened on. */
export function isLoopback(address) {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname);
}

/**
 * Returns the game's address with the host that other devices know this computer by.
 * @param {string} address
 * @param {string} typed Such as "192.168.1.20", "den.local:8000" or a whole address.
 * @returns {string | null} Null if that is no address, or one that other devices can't use.
 */
export function withHost(address, typed) {
  const [own, text] = [new URL(address), typed.trim()];
  const hasScheme = /^https?:\/\//i.test(text);
  // A URL reads "192.168.1" as 192.168.0.1.
  if (/^[\d.]+(:\d*)?$/.test(text) && !/^(\d+\.){3}\d+/.test(text)) return null;
  try {
    const url = new URL(hasScheme ? text : `${own.protocol}//${text}`);
    if (!hasScheme && !url.port) url.port = own.port;
    return isLoopback(url.origin) ? null : url.origin + address.slice(own.origin.length);
  } catch {
    return null;
  }
}
