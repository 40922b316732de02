// In order: most browsers also claim to be those after them.
const BROWSERS = {
  Edge: /Edg/,
  "Samsung Internet": /Samsung/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

/** @param {string} userAgent Names a browser as its owner would, for the list of their devices. */
export function deviceName(userAgent) {
  const browser = Object.entries(BROWSERS).find(([, sign]) => sign.test(userAgent))?.[0] ?? "A browser";
  const system = SYSTEMS.find((name) => userAgent.includes(name));
  return system ? `${browser} on ${system}` : browser;
}
