// Asking the server. Each request has a time limit, and can be sent again safely.

/** @import { Reply, Request, Route } from "./routes.js" */
import { pause, redraw } from "../ui/page.js";
import { token } from "./link.js";
import { noAnswer, Refusal } from "./refusal.js";

const USUAL_SECONDS = 15;
const BUSY = 429;
const TOO_LARGE = 413;
const FAULT = 500;
/** The public address gave up on the request before it was begun. */
const NOT_BEGUN = [408, BUSY];

/**
 * The key of each change that got no reply. If the same is asked again, it goes with that key, and
 * the server does it only once.
 * @type {Map<string, string>}
 */
const unanswered = new Map();
/** After any other change, to ask the same again is to want it done again. */
const LEAVES_KEYS = /^GET |\/(commands|drafts)$/;
let pending = 0;

/** Whether the user is waiting for the server. */
export const isWaiting = () => pending > 0;

/**
 * @template {Route} R
 * @param {R} route
 * @param {Request<R>} [request]
 * @returns {Promise<Reply<R>>}
 */
export const ask = (route, request = {}) =>
  send(
    route,
    request,
    async (response) => JSON.parse((await response.text()) || "null") ?? undefined,
  );

/** @type {<R extends Route>(route: R, request?: Request<R>) => Promise<Blob>} */
export const askForFile = (route, request = {}) => send(route, request, (reply) => reply.blob());

/** @type {<R extends Route>(route: R, request?: Request<R>) => string} */
export function addressOf(route, { path, query } = {}) {
  const filled = route
    .split(" ")[1]
    .replace(/{(\w+)}/g, (_, name) => encodeURIComponent(Object(path)[name]));
  const given = Object.entries(query ?? {}).filter(([, value]) => value != null);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `/api/v1${filled}${given.length ? `?${search}` : ""}`;
}

/**
 * @template {Route} R
 * @template T
 * @param {R} route
 * @param {Request<R>} request
 * @param {(response: Response) => Promise<T>} read
 */
export async function send(route, request, read) {
  const { signal, background, seconds = USUAL_SECONDS } = request;
  const [method] = route.split(" ");
  const url = addressOf(route, request);
  const body = request.body instanceof Blob ? request.body : JSON.stringify(request.body);
  const headers = new Headers({ Authorization: `Bearer ${token}` });
  if (typeof body === "string") headers.set("Content-Type", "application/json");
  const same = [method, url, body instanceof File ? [body.name, body.lastModified] : body].join();
  if (background) headers.set("Background", background);
  else if (method !== "GET") headers.set("Idempotency-Key", unanswered.get(same) ?? newKey());
  unanswered.delete(same);

  const waits = background ? 0 : 1;
  pending += waits;
  redraw();
  try {
    while (true) {
      const limits = [AbortSignal.timeout(seconds * 1000), ...(signal ? [signal] : [])];
      const response = await fetch(url, { method, headers, body, signal: AbortSignal.any(limits) });
      if (response.ok && !background && !LEAVES_KEYS.test(route)) unanswered.clear();
      if (response.ok) return await read(response);
      const refusal = await refusalIn(response);
      if (!background && NOT_BEGUN.includes(response.status)) throw new TypeError(refusal.message);
      if (response.status !== BUSY) throw refusal;
      await pause(200 + Math.random() * 400, signal);
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const key = headers.get("Idempotency-Key");
    if (key && !(body instanceof Blob && !(body instanceof File))) unanswered.set(same, key);
    signal?.throwIfAborted();
    throw noAnswer();
  } finally {
    pending -= waits;
    // Whoever asked has changed the state by then.
    setTimeout(redraw);
  }
}

/**
 * The result of slow work, from a reply whose earlier lines say how far it is.
 * @param {Response} response
 * @param {(progress: any) => unknown} meanwhile
 */
export async function lastOfLines({ body }, meanwhile) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (begun + part.value).split("\n");
    begun = lines.pop() ?? "";
    for (const { progress, result, refusal } of lines.map((line) => JSON.parse(line))) {
      if (refusal) throw new Refusal({ error: "refused", message: refusal });
      if (result) return result;
      meanwhile(progress);
    }
  }
}

/** `crypto.randomUUID` is closed to pages that come from another computer. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * It throws if a proxy answered for a server that it could not reach, as `fetch` would have.
 * @param {Response} response
 */
async function refusalIn(response) {
  const text = await response.text();
  const body = text.startsWith("{") && JSON.parse(text);
  if (typeof body.error === "string" && body.message) return new Refusal(body);
  if (response.status === TOO_LARGE) {
    return new Refusal({ error: "refused", message: "That is more than the proxy lets through." });
  }
  if (response.status !== FAULT) throw new TypeError(response.statusText);
  const message = "Something went wrong in Fracas. The window in which it runs says what.";
  return new Refusal({ error: "fault", message });
}
