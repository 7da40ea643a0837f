// Comparing the open set with the game as written: what to play, how far it is, and the report.

/** @import { EffectTable, HouseProgress, HouseReport } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { OpenSet } from "./set.js" */
import { answered } from "../forecast/samples.js";
import { Refusal } from "../net/refusal.js";
import { lastOfLines, send } from "../net/requests.js";
import { button, check, field, select, worded } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { attempt } from "../ui/page.js";

/** @typedef {{kind: "kept" | "examples", name: string, title: string}} Offer */

/** After a quarter of an hour, the server answers with what it has. */
const SECONDS = 16 * 60;
const SIZES = /** @type {const} */ ([
  ["200", "200, for a first look"],
  ["1000", "1,000"],
  ["5000", "5,000, for small changes"],
]);
/** Encounters, and what they can include. Of any other file, the name is enough. */
const READ = /\.(ya?ml|json|md|markdown|txt|csv|tsv|tab|xlsx|xlsm)$/i;
/** A request holds two million bytes, and these grow by a third on the way. */
const MOST_BYTES = 1_300_000;
const MOST_FILES = 1000;

/** @param {File} file */
async function sent(file) {
  const bytes = READ.test(file.name) ? new Uint8Array(await file.arrayBuffer()) : [];
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.webkitRelativePath || file.name, content };
}

export class Comparing {
  /** @type {Map<string, boolean>} Each tick that was set by hand. */
  ticked = new Map();
  /** @type {Awaited<ReturnType<typeof sent>>[]} */
  files = [];
  fights = "1000";
  /** @type {AbortController | null} */
  running = null;
  /** @type {HouseProgress | null} */
  progress = null;
  /** @type {HouseReport | null} */
  report = null;
  /** The set as it was compared. */
  compared = "";
  trouble = "";

  /**
   * @param {OpenSet} set
   * @param {AbortSignal} signal
   */
  constructor(set, signal) {
    this.set = set;
    this.signal = signal;
  }

  get #rules() {
    return JSON.stringify(["rulings", "conditions"].map((key) => this.set.root.at(key).value));
  }

  /**
   * With no folder, the GM's own come ticked, or else the examples.
   * @param {Offer[]} offers
   */
  #picked(offers) {
    const usual = this.files.length ? undefined : offers[0]?.kind;
    return offers.filter(({ kind, name }) => this.ticked.get(`${kind}/${name}`) ?? kind === usual);
  }

  /** @param {File[]} all */
  async #takeFolder(all) {
    const files = all.filter((file) => !/(^|\/)\./.test(file.webkitRelativePath));
    const size = files.reduce((sum, file) => sum + (READ.test(file.name) ? file.size : 0), 0);
    if (size > MOST_BYTES || files.length > MOST_FILES) {
      return notice("That folder is too large to send. `fracas house compare` can read it.");
    }
    this.files = await Promise.all(files.map(sent));
  }

  /** @param {Offer[]} picked */
  async #run(picked) {
    const { set } = this;
    const [rules, text] = [this.#rules, await set.finished()];
    if (this.running) return;
    /** @param {Offer["kind"]} wanted */
    const names = (wanted) => picked.filter(({ kind }) => kind === wanted).map(({ name }) => name);
    const body = {
      ...(set.isNew || set.isChanged ? { text } : { name: set.id }),
      kept: names("kept"),
      examples: names("examples"),
      files: this.files,
      fights: Number(this.fights),
    };
    const running = new AbortController();
    const signal = AbortSignal.any([this.signal, running.signal]);
    notice("");
    Object.assign(this, { running, progress: null, report: null, compared: rules, trouble: "" });
    /** @param {HouseProgress} progress */
    const heard = (progress) =>
      attempt(() => Object.assign(this, { progress, report: progress.so_far ?? this.report }));
    // The button is not busy meanwhile, since another takes its place.
    attempt(async () => {
      try {
        const request = { body, query: { progress: true }, signal, seconds: SECONDS };
        this.report = answered(
          await send("POST /forecasts/house-rules", { ...request, background: "forecast" }, (r) =>
            lastOfLines(r, heard),
          ),
        );
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.trouble = error.message;
      } finally {
        this.running = null;
      }
    });
  }

  #stop() {
    this.running?.abort();
    if (!this.report) this.trouble = "It was stopped before the first encounter was done.";
  }

  /** @param {Offer[]} offers */
  view(offers) {
    const picked = this.#picked(offers);
    const { running, report, files } = this;
    /** @type {(kind: Offer["kind"], title: string) => Child} */
    const group = (kind, title) => {
      const ticks = offers
        .filter((own) => own.kind === kind)
        .map((own) =>
          check(own.title, picked.includes(own), (on) =>
            this.ticked.set(`${kind}/${own.name}`, on),
          ),
        );
      return ticks.length > 0 && h("fieldset", h("legend", title), h(".ticks", ticks));
    };
    const outdated = report && this.compared !== this.#rules;
    return h(
      "section.form.compare",
      { "aria-label": "Compare with the game as written" },
      h("h2", "Compare with the game as written"),
      h(
        "p.hint",
        "Fracas plays each encounter many times both ways, with the same dice. It tries the " +
          "rules as they are on this page, saved or not.",
      ),
      group("kept", "Your encounters"),
      group("examples", "The game's examples"),
      this.#folderView(),
      h(
        ".row",
        field(
          "Fights in each encounter",
          select(SIZES, this.fights, (fights) => Object.assign(this, { fights })),
        ),
        button("Compare", () => this.#run(picked), {
          class: "primary",
          disabled: Boolean(running) || !(picked.length || files.length),
        }),
        running && button("Stop", () => this.#stop()),
      ),
      running && progressView(this.progress),
      this.trouble && h(".trouble", { role: "alert" }, h("p", worded(this.trouble))),
      outdated && h("p.warn", "These figures are from before your last change to the rules."),
      report && reportView(report, Boolean(running)),
    );
  }

  #folderView() {
    const { length } = this.files;
    return h(
      ".row",
      button("Add a folder", (event) =>
        /** @type {HTMLElement} */ (event.currentTarget.nextSibling).click(),
      ),
      h("input", {
        type: "file",
        hidden: true,
        webkitdirectory: true,
        onchange: ({ target }) => {
          const picker = /** @type {HTMLInputElement} */ (target);
          const files = [...(picker.files ?? [])];
          picker.value = ""; // Or the same folder could not be picked again.
          return this.#takeFolder(files);
        },
      }),
      length > 0 && [
        h("span", `${this.files[0].name.split("/")[0]}: ${length} file${length > 1 ? "s" : ""}`),
        button("✕", () => Object.assign(this, { files: [] }), {
          class: "quiet icon",
          "aria-label": "Leave the folder out",
        }),
      ],
    );
  }
}

/** @param {HouseProgress | null} progress */
const progressView = (progress) => [
  h("progress", {
    "aria-label": "Comparing",
    ...(progress?.played && { max: progress.planned, value: String(progress.played) }),
  }),
  h("p.hint", { role: "status" }, progress ? `Playing ${progress.playing}…` : "Reading…"),
];

/** @param {EffectTable} table */
function tableView({ title, heads, rows }) {
  const head = heads.slice(0, -1).map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([name, written, house, change, range, real]) =>
    h(
      "tr",
      { class: real && "real" },
      h("th", { scope: "row" }, name),
      h("td", written),
      h("td", house),
      h("td", change, h("span.sure", real)),
      h("td", range),
    ),
  );
  return h(
    ".effects",
    { key: title, tabindex: 0, role: "group", "aria-label": title },
    h("table", h("caption", title), h("thead", h("tr", head)), h("tbody", body)),
  );
}

/** @type {(report: HouseReport, running: boolean) => Child} */
function reportView(
  { comparison, tables, notes, how_played, assumptions, csv, markdown },
  running,
) {
  const name = comparison.house_rules || "house-rule";
  const leftOut = comparison.left_out
    .filter(({ why }) => !(running && why === "not played"))
    .map(({ name, reason }) => (reason.startsWith(name) ? reason : `${name}: ${reason}`));
  /** @type {(title: string, lines: readonly string[]) => Child} */
  const list = (title, lines) =>
    lines.length > 0 && [
      h("h3", title),
      h(
        "ul.lines",
        lines.map((line) => h("li", worded(line))),
      ),
    ];
  return h(
    ".house-report",
    h("p.verdict", running && "So far: ", comparison.verdict),
    list("What was tried", comparison.changes),
    tables.map(tableView),
    list("Notes", notes),
    list("Left out", leftOut),
    !running && [
      h("p.hint", `Played: ${how_played}. `, assumptions.join(" ")),
      h(
        ".row",
        // Without the mark, Excel reads other letters than ASCII in the local code page.
        button("Save as CSV", () => download(`${name}.csv`, `\ufeff${csv}`)),
        button("Save as Markdown", () => download(`${name}.md`, markdown)),
        button("Save as JSON", () => download(`${name}.json`, JSON.stringify(comparison, null, 2))),
      ),
    ],
  );
}
