import { failure, success } from "./messages.js";

/** @import { Reply, RequestOptions } from "./types.js" */

/** @typedef {(method: string, path: string, options?: RequestOptions & {token?: string, body?: unknown}) => Promise<Reply>} Api */

const SLOW_MS = 1500;
const PATIENT_MS = 40_000;
const TIMEOUT_MS = 15_000;
const LONGEST_WAIT_MS = 3_600_000;

/**
 * @param {object} options
 * @param {(url: string, init: RequestInit) => Promise<Response>} options.fetch
 * @param {(reached: boolean) => void} options.onContact Told after each request whether the server answered.
 * @param {(step: 1 | -1) => void} options.onSlow Told when a request turns out slow, and when such a one ends.
 * @returns {Api}
 */
export function createApi({ fetch, onContact, onSlow }) {
  return async (method, path, { token, body, patient, signal, timeoutMs = patient ? PATIENT_MS : TIMEOUT_MS } = {}) => {
    let isSlow = false;
    const sign = setTimeout(() => {
      isSlow = !patient;
      if (isSlow) onSlow(1);
    }, SLOW_MS);
    const timeout = AbortSignal.timeout(timeoutMs);
    const reply = await fetch(`/api/v1${path}`, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "Content-Type": "application/json" }),
      },
      body: JSON.stringify(body),
      cache: "no-store",
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    })
      .then(readReply)
      .catch(() => unreachable(0));
    clearTimeout(sign);
    if (isSlow) onSlow(-1);
    if (!signal?.aborted) onContact(reply.ok || reply.code !== "unreachable");
    return reply;
  };
}

/** @param {Reply} reply */
export function isTemporary(reply) {
  return !reply.ok && reply.retryAfterMs !== undefined;
}

/** @param {Reply} reply */
export function isForgotten(reply) {
  return !reply.ok && (reply.code === "unauthorized" || reply.code === "not_found");
}

/**
 * @param {{id: string}} match
 * @param {string} [rest]
 */
export function matchPath(match, rest = "") {
  return `/matches/${encodeURIComponent(match.id)}${rest}`;
}

/**
 * Only the API's own answers count: a proxy's 404 or a hotel's sign-in page must not pass for its verdict.
 * @param {Response} response
 * @returns {Promise<Reply>}
 */
async function readReply(response) {
  if (response.status === 204) return success(null);
  const type = response.headers.get("Content-Type") ?? "";
  if (response.ok && type.startsWith("application/json")) return success(await response.json());

  const retryAfterMs = readRetryAfter(response.headers.get("Retry-After") ?? "");
  const problem = type.startsWith("application/problem+json") ? await response.json() : null;
  const code = problem?.code ?? (response.status === 500 && "server_fault");
  if (!code) return unreachable(retryAfterMs);
  // The API's words for these are meant for programmers.
  if (response.status === 429) return { ...failure("server_busy"), code, retryAfterMs };
  if (response.status >= 500) return { ...failure("server_fault"), code, retryAfterMs };
  return { ok: false, code, message: problem.detail };
}

/** @param {string} header Seconds, or a date. */
function readRetryAfter(header) {
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? Math.min(wait, LONGEST_WAIT_MS) : 0;
}

/**
 * @param {number} retryAfterMs
 * @returns {Reply}
 */
function unreachable(retryAfterMs) {
  return { ...failure("unreachable"), retryAfterMs };
}
