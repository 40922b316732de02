// An invitation's link. The code is in the fragment, which browsers send to no server, and so it reaches no log.

/** @param {string} origin Whether it leads to the very device that it is opened on. */
export function isLoopback(origin) {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(origin).hostname);
}

/**
 * The page's own origin, with the address that other devices know this computer by.
 * @param {string} origin
 * @param {string} typed Such as "192.168.1.20", "den.local:8000" or a whole address.
 * @returns {string | null} Null if that is no address, or one that other devices can't use.
 */
export function withHost(origin, typed) {
  const [own, text] = [new URL(origin), typed.trim()];
  const hasScheme = /^https?:\/\//i.test(text);
  const whole = hasScheme ? text : `${own.protocol}//${text}`;
  // A URL reads "192.168.1" as 192.168.0.1.
  const isCutShort = /^[\d.]+(:\d*)?$/.test(text) && !/^(\d+\.){3}\d+/.test(text);
  if (isCutShort || !URL.canParse(whole)) return null;
  const url = new URL(whole);
  if (!hasScheme && !url.port) url.port = own.port;
  return isLoopback(url.origin) ? null : url.origin;
}

/** @type {(origin: string, code: string) => string} */
export function inviteLink(origin, code) {
  return `${origin}/#/friend/join/${code}`;
}
