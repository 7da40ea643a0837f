// Following a fight. A browser has only six plain connections to one server, for all of its pages,
// and a WebSocket is not counted among them. Not every proxy passes one, so while there is none,
// the page asks for each piece of news.

/** @import { Connected } from "api" */
import { attempt, listen } from "../ui/page.js";
import { token } from "./link.js";

/** The server speaks every 5 seconds. A phone's connection can die without a word. */
const SILENCE_MILLISECONDS = 12_000;
const RETRY_MILLISECONDS = 1000;
/** A proxy may leave a socket hanging, neither opened nor refused. */
const OPENING_MILLISECONDS = 4000;
const SLOWEST_RETRY_MILLISECONDS = 300_000;
/** A break shorter than this is not worth telling. */
const BLIP_MILLISECONDS = 1500;
const NO_SUCH_LINK = [401, 403];

/** Whether nobody is looking at this page. */
export const inBackground = () => document.hidden || !document.hasFocus();

/**
 * @template Picture
 * @typedef {{mark?: string} & (
 *   | {event: "picture", data: Picture}
 *   | {event: "connected", data: Connected[]}
 *   | {event: "ping" | "gone"}
 * )} News
 */

/** @template Picture */
export class Stream {
  /** @type {"live" | "lost" | "gone"} */
  link = "live";
  /**
   * For the GM, the players' links that have a screen open.
   * @type {Connected[] | undefined}
   */
  connected;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {AbortController | undefined} */
  #asking;
  /** By event, the mark of the last one that was asked for. @type {Map<string, string>} */
  #seen = new Map();
  #retry = RETRY_MILLISECONDS;
  #timers = { socket: 0, asking: 0, silence: 0, telling: 0 };

  /**
   * @param {string} address
   * @param {(picture: Picture) => void} heard
   * @param {AbortSignal} signal
   */
  constructor(address, heard, signal) {
    this.address = address;
    this.heard = heard;
    signal.addEventListener("abort", () => this.#close());
    listen("online", () => this.open(), signal);
    listen("offline", () => this.#lose(), signal);
    listen("focus", () => this.#answer(), signal);
    listen("blur", () => this.#answer(), signal);
    // A phone that has slept may have missed anything.
    const shown = () => (document.hidden ? this.#answer() : this.open());
    document.addEventListener("visibilitychange", shown, { signal });
    this.open();
  }

  open() {
    this.#close();
    this.#retry = RETRY_MILLISECONDS;
    this.#openSocket();
    this.#after("asking", this.#socketsFail ? 0 : OPENING_MILLISECONDS, () => this.#ask());
    this.#after("silence", SILENCE_MILLISECONDS, () => this.#lose());
  }

  /** The screen has got a picture in another way, so the last one here may be wanted again. */
  forgetPicture() {
    this.#seen.delete("picture");
  }

  get #socketsFail() {
    return this.#seen.size > 0;
  }

  #openSocket() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.address}`);
    let spoke = false;
    socket.onopen = () => socket.send(token);
    socket.onmessage = ({ data }) => {
      spoke = true;
      this.#retry = RETRY_MILLISECONDS;
      this.#stopAsking();
      this.#seen.clear();
      this.#answer();
      attempt(() => this.#hear(JSON.parse(data)));
    };
    socket.onclose = () => {
      if (spoke) this.#doubt();
      // With no timer, which a tab in the background would put off for up to a minute.
      this.#ask();
      this.#after("socket", this.#retry, () => this.#openSocket());
      const working = this.link === "live" && this.#socketsFail;
      if (working) this.#retry = Math.min(this.#retry * 4, SLOWEST_RETRY_MILLISECONDS);
    };
    this.#socket = socket;
  }

  /** So the GM knows that this screen is still there. */
  #answer() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(inBackground() ? "background" : "looking");
  }

  async #ask() {
    if (this.#asking) return;
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.forgetPicture();
    for (let tries = 0; !signal.aborted; tries++) {
      const began = Date.now();
      // After a break the browser may use a connection that is dead. Or the line is only slow.
      const hurried = this.link === "lost" && tries % 2 === 0;
      const limit = hurried ? [AbortSignal.timeout(OPENING_MILLISECONDS)] : [];
      const news = await this.#nextNews(AbortSignal.any([signal, ...limit])).catch(() => null);
      if (signal.aborted) return;
      if (news?.mark) this.#seen.set(news.event, news.mark);
      if (news) attempt(() => this.#hear(news));
      else {
        this.#doubt();
        // The next is then answered at once, which shows whether the server is there.
        this.forgetPicture();
        const rest = began + RETRY_MILLISECONDS - Date.now();
        if (rest > 0) await new Promise((resolve) => setTimeout(resolve, rest));
      }
    }
  }

  /** @type {(signal: AbortSignal) => Promise<News<Picture> | null>} */
  async #nextNews(signal) {
    const query = `seen=${[...this.#seen.values()]}&background=${inBackground()}`;
    const reply = await fetch(`${this.address.replace(/events$/, "news")}?${query}`, {
      headers: { Authorization: `Bearer ${token}` },
      signal,
    });
    // A proxy's own page of errors is no JSON.
    const body = await reply.json();
    return reply.ok ? body : NO_SUCH_LINK.includes(reply.status) ? { event: "gone" } : null;
  }

  /** @param {News<Picture>} news */
  #hear(news) {
    clearTimeout(this.#timers.telling);
    this.#timers.telling = 0;
    this.link = news.event === "gone" ? "gone" : "live";
    if (news.event === "gone") this.#close();
    // This also looks again for a fight that was deleted, which can be brought back.
    this.#after("silence", SILENCE_MILLISECONDS, () => this.#lose());
    if (news.event === "connected") this.connected = news.data;
    if (news.event === "picture") this.heard(news.data);
  }

  #lose() {
    this.#close();
    this.#doubt();
    this.#after("socket", RETRY_MILLISECONDS, () => this.open());
  }

  #doubt() {
    const tell = () => {
      if (this.link === "live") this.link = "lost";
    };
    this.#timers.telling ||= setTimeout(() => attempt(tell), BLIP_MILLISECONDS);
  }

  /** @type {(timer: "socket" | "asking" | "silence", wait: number, act: () => unknown) => void} */
  #after(timer, wait, act) {
    clearTimeout(this.#timers[timer]);
    this.#timers[timer] = setTimeout(act, wait);
  }

  #stopAsking() {
    clearTimeout(this.#timers.asking);
    this.#asking?.abort();
    this.#asking = undefined;
  }

  #close() {
    clearTimeout(this.#timers.socket);
    clearTimeout(this.#timers.silence);
    this.#stopAsking();
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }
}
