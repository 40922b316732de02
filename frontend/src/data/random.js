/** Makes 128 random bits, in hex. Plain HTTP has no `crypto.randomUUID`. */
export function randomHex() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
