import { failure } from "../messages.js";

/** @import { DeviceRequest, Reply } from "../types.js" */

/**
 * Puts a request to `gin_rummy.local`, and gives its answer in the shape of the server's.
 * @param {(request: string) => string | Promise<string>} python
 * @param {DeviceRequest} request
 * @returns {Promise<Reply>}
 */
export async function askPython(python, { method, path, body, transcript, bests }) {
  const sent = {
    method,
    path,
    body: JSON.stringify(body),
    transcript: transcript && JSON.stringify(transcript),
    bests,
  };
  const { status, body: text, transcripts } = JSON.parse(await python(JSON.stringify(sent)));
  const value = JSON.parse(text);
  if (status >= 500) return failure("unreachable", 0);
  if (status >= 400) return { ok: false, code: value.code, message: value.detail };
  if (!transcripts[value.id]) return { ok: true, value };
  const { seed, hands } = JSON.parse(transcripts[value.id]);
  return { ok: true, value, line: { seed, hands } };
}
