// What follows a fight: how it ended, heals and rests, and going on in a campaign.

/** @import { View } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
import { campaignPage } from "../../campaign/watch.js";
import { goOn } from "../../home/starting.js";
import { ask } from "../../net/requests.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { MOVED } from "./links.js";
import { waitingView } from "./waiting.js";

/** @type {(view: View) => Child} */
function endingView({ winner, losers, reason, ended_by: how }) {
  // A side that has lost by a goal may still be on its feet.
  const fates = Object.entries(losers)
    .filter(([, statuses]) => !statuses.some((own) => ["standing", "expected"].includes(own)))
    .map(([side, statuses]) => `${side}: ${statuses.join(", ")}.`);
  const why = !reason && { stalemate: "Neither side could win.", gm: "You ended it." }[how ?? ""];
  return [
    h("h2", winner ? `Victory to ${winner}` : "Nobody wins"),
    reason && h("p", reason),
    h("p.hint", [why, ...fates].filter(Boolean).join(" ")),
  ];
}

/** @param {GmScreen} screen */
async function leave(screen) {
  const { watch, outbox, path } = screen;
  const from = location.hash;
  // A rest that is still on its way belongs to this fight.
  await outbox.settled();
  const body = { now: path.id, version: screen.picture.version };
  const known = watch.campaign;
  // An earlier press may have worked, though no reply came.
  if (known && screen.isPast) return goOn(from, campaignPage(known.id), `${known.name} goes on.`);
  const { id, name } = await (known
    ? ask("POST /campaigns/{id}/go-on", { path: { id: known.id }, body })
    : ask("POST /campaigns", { body: { after: path.id } }));
  return goOn(from, campaignPage(id), `${name} goes on.`);
}

/** @type {(screen: GmScreen) => Child} */
export function aftermathView(screen) {
  const { picture, watch, tools } = screen;
  const hint = "The party keeps its wounds, and the players keep their links.";
  return h(
    ".question.ended",
    h("p.eyebrow", "The fight is over"),
    endingView(picture.view),
    !screen.isPast && [
      h(
        ".row",
        button(watch.campaign ? "Go on" : "Go on as a campaign", () => leave(screen), {
          class: "primary",
          disabled: !watch.known,
        }),
        h("span.hint", hint),
      ),
      watch.query.refusal && waitingView(watch.query),
      tools.recovery.view(),
      sceneButton(screen),
    ],
  );
}

/**
 * What the GM of one of a campaign's fights must know.
 * @type {(screen: GmScreen) => Child}
 */
export function campaignNotes({ watch: { campaign }, isPast, tools }) {
  /** @type {(text: string, offer: Child) => Child} */
  const note = (text, offer) => h(".trouble", { role: "alert" }, h("p", text), offer);
  if (!campaign) return null;
  if (isPast) {
    return note(
      `${campaign.name} has gone on from here. Changes to this fight no longer reach the party.`,
      h("a.button", { href: campaignPage(campaign.id) }, "Go to the campaign"),
    );
  }
  const show = button("Show the codes", () => tools.openPanel("share"));
  return campaign.moved && note(MOVED, show);
}

/** @param {GmScreen} screen */
export function sceneButton({ run }) {
  return h(
    ".row",
    button("End the scene", () => run({ end_scene: true }, "End the scene")),
    h("span.hint", "It heals nobody. What lasts for a scene wears off."),
  );
}
