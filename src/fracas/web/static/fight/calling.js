// Telling a player who is looking elsewhere that the table wants them. It is done as the news
// arrives, since a tab in the background gets few timers and no animation frames.

/** @import { PublicPicture } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Offer } from "../ui/notices.js" */
import { inBackground } from "../net/stream.js";
import { button } from "../ui/controls.js";
import { notice } from "../ui/notices.js";

const CHIME_HERTZ = [660, 880];

/** @type {AudioContext | undefined} */
let audio;

/** A browser lets a page sound only once it has been touched. */
function allowSound() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function chime() {
  if (audio?.state !== "running" || localStorage.silent) return;
  navigator.vibrate?.([120, 80, 120]);
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = audio.currentTime + index * 0.18;
    const tone = new OscillatorNode(audio, { frequency });
    const fading = new GainNode(audio, { gain: 0.25 });
    fading.gain.setTargetAtTime(0, start, 0.15);
    tone.connect(fading).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.8);
  }
}

/** Only a page that comes by HTTPS, or from this computer, may notify. */
const permission = () => (isSecureContext && window.Notification?.permission) || "denied";

/**
 * What the table wants of this seat, and a `key` that differs each time that it is wanted anew.
 * @param {PublicPicture} picture
 */
function callOf({ view, characters, waiting, earlier_rolls: earlier }) {
  const { prompt, round, outcome } = view;
  const own = characters.flatMap(({ name }) => view.combatants[name] ?? []);
  const asked = own.find((who) => who.id === prompt?.who_id);
  if (prompt && asked) {
    const says = `${prompt.dice.length ? "Your roll" : "Your answer"}, ${asked.name}`;
    return { says, about: prompt.text, key: [asked.id, prompt.name, round, earlier].join() };
  }
  const up = own.find((who) => who.active && !who.done && who.status === "standing");
  if (!up || prompt || waiting || outcome) return null;
  return { says: `Your turn, ${up.name}`, about: view.title, key: [up.id, round].join() };
}

export class Calling {
  #key = "";
  /** @type {Notification | undefined} */
  #shown;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    addEventListener("focus", () => this.#shown?.close(), { signal });
    this.signal = signal;
  }

  /**
   * Call it on each redraw of a players' screen.
   * @param {PublicPicture} picture
   * @param {"live" | "lost" | "gone"} link
   */
  follow(picture, link) {
    const call = callOf(picture);
    const news = { live: call && `▶ ${call.says}`, lost: "Connection lost", gone: "Link ended" };
    // It is all that shows of a tab in the background.
    const title = [news[link], picture.view.title, "Fracas"].filter(Boolean).join(" · ");
    if (document.title !== title) document.title = title;
    if (!picture.seat) return;
    for (const type of ["pointerup", "keyup"]) {
      addEventListener(type, allowSound, { signal: this.signal });
    }
    if (this.#key === (call?.key ?? "")) return;
    this.#key = call?.key ?? "";
    this.#shown?.close();
    if (!call || !inBackground()) return;
    chime();
    if (permission() === "granted") this.#notify(call.says, call.about);
  }

  /** @type {(title: string, body: string) => void} */
  #notify(title, body) {
    try {
      this.#shown = new Notification(title, { body, silent: Boolean(localStorage.silent) });
      this.#shown.onclick = () => window.focus();
    } catch (error) {
      // Phones leave notifications to installed apps.
      if (!(error instanceof TypeError)) throw error;
    }
  }
}

function explain() {
  const { silent } = localStorage;
  const ways = [
    "changes its title",
    !silent && "chimes",
    permission() === "granted" && "sends a notification",
  ].filter((way) => typeof way === "string");
  const flip = () => {
    if (silent) localStorage.removeItem("silent");
    else localStorage.silent = "yes";
    chime();
    explain();
  };
  /** @type {Offer[]} */
  const offers = [[silent ? "Chime too" : "No sound", flip]];
  if (permission() === "default") {
    offers.unshift(["Notify me too", () => Notification.requestPermission().then(explain)]);
  }
  const does = new Intl.ListFormat("en").format(ways);
  notice(`If you are up or asked while this page is in the background, it ${does}.`, ...offers);
}

/** @type {() => Child} */
export const alertsButton = () => button("Alerts", explain, { class: "quiet" });
