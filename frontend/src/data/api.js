import { failure, success } from "./messages.js";

/** @import { Reply, RequestOptions } from "./types.js" */

const SLOW_MS = 1500;
const PATIENT_MS = 40_000;
const TIMEOUT_MS = 15_000;
const LONGEST_WAIT_MS = 3_600_000;

/**
 * The API's client, which also knows how the server is answering.
 * @param {{platform: {fetch: (url: string, init: RequestInit) => Promise<Response>}, changed: () => void}} parts
 */
export function createApi({ platform, changed }) {
  // `isBehind` is set by any request that the server doesn't answer, and stays until the page has caught up.
  const api = { request, online: true, isBehind: false, slowRequests: new Set() };

  /** @type {(method: string, path: string, options?: RequestOptions & {token?: string, body?: unknown}) => Promise<Reply>} */
  async function request(method, path, { token, body, patient, signal, timeoutMs } = {}) {
    const timeout = AbortSignal.timeout(timeoutMs ?? (patient ? PATIENT_MS : TIMEOUT_MS));
    const sent = platform.fetch(`api/v1${path}`, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "Content-Type": "application/json" }),
      },
      body: JSON.stringify(body),
      cache: "no-store",
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    const sign = patient ? undefined : setTimeout(() => api.slowRequests.add(sent) && changed(), SLOW_MS);
    const reply = await sent.then(readReply).catch(() => failure("unreachable", 0));
    clearTimeout(sign);
    if (api.slowRequests.delete(sent)) changed();
    if (signal?.aborted) return reply;
    const wasOnline = api.online;
    api.online = reply.ok || reply.code !== "unreachable";
    api.isBehind ||= !api.online;
    if (api.online !== wasOnline) changed();
    return reply;
  }

  return api;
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
  if (!code) return failure("unreachable", retryAfterMs);
  // The API's words for these are meant for programmers.
  if (response.status === 429) return { ...failure("server_busy", retryAfterMs), code };
  if (response.status >= 500) return { ...failure("server_fault", retryAfterMs), code };
  return { ok: false, code, message: problem.detail };
}

/** @param {string} header Seconds, or a date. */
function readRetryAfter(header) {
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? Math.min(wait, LONGEST_WAIT_MS) : 0;
}
