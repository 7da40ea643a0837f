// The exports of a fight, and of a campaign.

/** @import { Child } from "../../ui/h.js" */
import { askForFile } from "../../net/requests.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/files.js";
import { h } from "../../ui/h.js";
import { notice } from "../../ui/notices.js";

/**
 * The clipboard is closed to pages from another computer, so the box before it is selected as well.
 * @type {(title: string, text: string) => Child}
 */
export const copyButton = (title, text) =>
  button(title, async ({ currentTarget }) => {
    /** @type {HTMLInputElement | null | undefined} */ (
      currentTarget.closest(".copied")?.querySelector("[readonly]")
    )?.select();
    await navigator.clipboard?.writeText(text).then(
      () => notice("Copied."),
      () => {},
    );
  });

/** After two minutes, the server answers with what it has. */
export const REVIEW_REQUEST = /** @type {const} */ ({ background: "forecast", seconds: 150 });

/** @type {(fight: {id: number, name: string}, review: boolean) => Promise<void>} */
export async function saveNotes({ id, name }, review) {
  const request = {
    path: { id },
    query: { review },
    ...(review ? REVIEW_REQUEST : { seconds: 60 }),
  };
  download(`${name}.md`, await askForFile("GET /fights/{id}/export", request));
}

/** @type {(campaign: {id: number, name: string}) => Child} */
export function campaignExports({ id, name }) {
  const request = { path: { id }, seconds: 120 };
  /** @type {(file: string, players: boolean) => Promise<void>} */
  const journal = async (file, players) =>
    download(
      file,
      await askForFile("GET /campaigns/{id}/journal", { ...request, query: { players } }),
    );
  return h(
    ".row",
    button("Your journal", () => journal(`${name}.md`, false)),
    button("The players' journal", () => journal(`${name}-players.md`, true)),
    button("Export the campaign", async () =>
      download(`${name}.json`, await askForFile("GET /campaigns/{id}/export", request)),
    ),
  );
}

export class Exports {
  /** The messages for Discord, once they have been asked for. */
  #messages = { id: 0, texts: /** @type {string[]} */ ([]) };

  /**
   * @param {{id: number, name: string}} fight
   * @param {boolean} reviewed Whether its review is on the screen, and so goes into the notes.
   */
  view(fight, reviewed = false) {
    const { id, name } = fight;
    /** @type {(format: "markdown" | "discord" | "json", players: boolean) => Promise<Blob>} */
    const fetched = (format, players) =>
      askForFile("GET /fights/{id}/export", {
        path: { id },
        query: { format, players },
        seconds: 60,
      });
    const discord = async () => {
      const text = await (await fetched("discord", true)).text();
      this.#messages = { id, texts: text.trim().split("\n\n") };
    };
    const withReview = async () => {
      notice("The review is being worked out, which can take a minute. Your notes will follow.");
      await saveNotes(fight, true);
      notice("");
    };
    const texts = this.#messages.id === id ? this.#messages.texts : [];
    const pieces = texts.map((value, index) =>
      h(
        ".pieces.copied",
        h("textarea", { readonly: true, rows: 4, value, "aria-label": `Message ${index + 1}` }),
        copyButton(`Copy message ${index + 1}`, value),
      ),
    );
    return [
      h(
        ".row",
        button("Notes for you", () => saveNotes(fight, reviewed)),
        !reviewed && button("Your notes with a review", withReview),
        button("Notes for the players", async () =>
          download(`${name}-players.md`, await fetched("markdown", true)),
        ),
        button("For Discord", discord),
        button("The whole fight, as JSON", async () =>
          download(`${name}.json`, await fetched("json", false)),
        ),
      ),
      h(".pieces", { reveal: texts.length > 0 && texts }, pieces),
    ];
  }
}
