import { failure, success } from "./messages.js";
import { randomHex } from "./random.js";

/** @import { Game } from "./index.js" */
/** @import { Requester } from "./routes.js" */
/** @import { Reply, RequestOptions } from "./types.js" */

const SLOW_MS = 1500;
const PATIENT_MS = 40_000;
const TIMEOUT_MS = 15_000;
const LONGEST_WAIT_MS = 3_600_000;

/**
 * Makes the API's client, which also knows how the server is answering.
 * @param {Pick<Game, "platform" | "changed">} parts
 */
export function createApi({ platform, changed }) {
  // The feed doesn't wake this tab for the moves that it sent under this name.
  const client = randomHex();

  /** @type {Requester<RequestOptions & {token?: string}>} */
  const request = async (method, path, body, { token, patient, mayBeCut, signal, timeoutMs } = {}) => {
    const ending = new AbortController();
    const end = () => ending.abort();
    const timeout = platform.setTimeout(end, timeoutMs ?? (patient ? PATIENT_MS : TIMEOUT_MS));
    signal?.addEventListener("abort", end);
    if (signal?.aborted) end();
    const sent = platform.fetch(`api/v1${path}`, {
      method,
      headers: {
        "Gin-Rummy-Client": client,
        // Not `Authorization`, which would replace the password that the browser sends to a proxy.
        ...(token && { "Gin-Rummy-Token": token }),
        ...(body !== undefined && { "Content-Type": "application/json" }),
      },
      body: JSON.stringify(body),
      cache: "no-store",
      // The API has no redirects, so one is a proxy's way to its sign-in page.
      redirect: "manual",
      signal: ending.signal,
    });
    const sign = patient ? undefined : platform.setTimeout(() => api.slowRequests.add(sent) && changed(), SLOW_MS);
    const response = await sent.catch(() => null);
    const reply = (response && (await readReply(response).catch(() => null))) ?? failure("unreachable", 0);
    for (const timer of [timeout, sign]) platform.clearTimeout(timer);
    signal?.removeEventListener("abort", end);
    if (api.slowRequests.delete(sent)) changed();
    const isOnline = reply.ok || reply.code !== "unreachable";
    const online = signal?.aborted || (mayBeCut && !isOnline) ? api.online : isOnline;
    const needsSignIn = response ? asksForSignIn(response) : api.needsSignIn;
    if (online !== api.online || needsSignIn !== api.needsSignIn) {
      Object.assign(api, { online, needsSignIn });
      changed();
    }
    return reply;
  };

  /** @type {{request: typeof request, online: boolean, needsSignIn: boolean, slowRequests: Set<unknown>}} */
  const api = { request, online: true, needsSignIn: false, slowRequests: new Set() };
  return api;
}

/**
 * Tells whether a request decided nothing, and may be sent again.
 * @param {Reply<unknown>} reply
 */
export function isTemporary(reply) {
  return !reply.ok && reply.retryAfterMs !== undefined;
}

/** @param {{path: string}} match Gives its path, typed as a route. Both collections answer alike. */
export function pathOf({ path }) {
  return /** @type {`/matches/${string}`} */ (path);
}

/**
 * Reads a reply. Only the API's own answers count: a proxy's 404 or a hotel's sign-in page must not pass for its verdict.
 * @param {Response} response
 * @returns {Promise<Reply>}
 */
async function readReply(response) {
  if (response.status === 204) return success(null);
  const type = response.headers.get("Content-Type") ?? "";
  if (response.ok && type.startsWith("application/json")) return success(await response.json());

  const retryAfterMs = readRetryAfter(response.headers.get("Retry-After") ?? "");
  const problem = isProblem(response) ? await response.json() : null;
  const code = problem?.code ?? (response.status === 500 && "server_fault");
  if (!code) return failure("unreachable", retryAfterMs);
  // The API's words for these are meant for programmers.
  if (response.status === 429) return { ...failure("server_busy", retryAfterMs), code };
  if (response.status >= 500) return { ...failure("server_fault", retryAfterMs), code };
  return { ok: false, code, message: problem.detail };
}

/** @param {Response} response Tells whether it is a proxy's, which wants the player to sign in to it again. */
function asksForSignIn(response) {
  return response.type === "opaqueredirect" || (response.status === 401 && !isProblem(response));
}

/** @param {Response} response */
function isProblem({ headers }) {
  return Boolean(headers.get("Content-Type")?.startsWith("application/problem+json"));
}

/** @param {string} header Seconds, or a date. */
function readRetryAfter(header) {
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? Math.min(wait, LONGEST_WAIT_MS) : 0;
}
