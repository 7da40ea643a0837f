// The GM's own encounters, and the encounters and sheets that were deleted.

/** @import { Deleted } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Lists, Saved } from "./lists.js" */
import { campaignPage } from "../campaign/watch.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { button, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { notice } from "../ui/notices.js";
import { timeOf } from "./lists.js";
import { start } from "./starting.js";

/** @typedef {Saved["encounters"][number]} Encounter */

/** @param {Lists} lists */
export function encountersView(lists) {
  const rows = lists.saved.encounters.map((encounter) => encounterRow(lists, encounter));
  return rows.length > 0 && h("section", h("h2", "Your encounters"), h("ul.items", rows));
}

/** @param {Lists} lists */
export function discardedView(lists) {
  const rows = lists.saved.discarded.map((own) => discardedRow(lists, own));
  const summary = h("summary", `Deleted encounters and sheets (${rows.length})`);
  return rows.length > 0 && h("details.more.discarded", summary, h("ul.items", rows));
}

/** @type {(lists: Lists, encounter: Encounter) => Child} */
function encounterRow(lists, encounter) {
  const { name, title, ruleset, mistake, file, changed, is_encounter } = encounter;
  const when = changed !== null && `changed ${timeOf(changed)}`;
  const owners = lists.saved.campaigns.filter(({ prepared }) => prepared.includes(name));
  const whose = owners.length > 0 && `for ${owners.map((own) => own.name).join(", ")}`;
  const what = is_encounter ? whose : "not an encounter";
  const about = lists.about(ruleset, what, file, when, "edit");
  const href = `#/edit/${encodeURIComponent(name)}`;
  return h(
    "li",
    { key: name },
    h(
      ".item",
      h("a", { href }, h("b", title), h("small", about)),
      // By itself it would start with the sheets in its file, and not with the party as it is.
      whose && h("a.button", { href: campaignPage(owners[0].id) }, "Campaign"),
      is_encounter &&
        !whose &&
        button("Start", () => play(encounter, href), { "aria-label": `Start ${title}` }),
      button("Delete", () => discard(lists, encounter), {
        class: "quiet",
        "aria-label": `Delete ${title}`,
      }),
    ),
    mistake && h(".trouble", h("p", worded(mistake))),
  );
}

/** @type {(lists: Lists, deleted: Deleted) => Child} */
function discardedRow(lists, deleted) {
  const { id, title, ruleset, place } = deleted;
  const about = lists.about(ruleset, `from the ${place}`, timeOf(deleted.deleted));
  const props = { "aria-label": `Bring ${title} back` };
  const back = button("Bring it back", () => restore(lists, deleted), props);
  return h("li", { key: id }, h(".item", h("span", h("b", title), " ", h("small", about)), back));
}

/** @type {(encounter: Encounter, editor: string) => Promise<void>} */
async function play({ name, title }, editor) {
  const { text } = await ask("GET /encounters/{name}", { path: { name } });
  try {
    await start({ text });
  } catch (error) {
    if (!(error instanceof Refusal && error.kind === "encounter")) throw error;
    notice(`${title} has mistakes.`, ["Mend them", () => location.assign(editor)]);
  }
}

/** @type {(lists: Lists, encounter: Encounter) => Promise<void>} */
async function discard(lists, { name, title }) {
  await lists.after(ask("DELETE /encounters/{name}", { path: { name } }));
  lists.saved.encounters = lists.saved.encounters.filter((own) => own.name !== name);
  const bringBack = async () => {
    const all = await ask("GET /deleted");
    const latest = all.find((own) => own.place === "encounters" && own.title === title);
    return latest ? restore(lists, latest) : notice(`${title} is back already.`);
  };
  notice(`Deleted ${title}.`, ["Bring it back", bringBack]);
}

/** @type {(lists: Lists, deleted: Deleted) => Promise<void>} */
async function restore(lists, { id, title, place }) {
  await lists.after(ask("POST /deleted/{id}/restore", { path: { id } }));
  lists.saved.discarded = lists.saved.discarded.filter((own) => own.id !== id);
  notice(`${title} is back in the ${place}.`);
}
