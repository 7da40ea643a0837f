// What can follow a fight: rests, and the next one with the party as it is.

import { encounterOption, get, post } from "./api.js";
import { button, check, field, form, h, label, select, submit, trying } from "./dom.js";

const NEW = "+";

/** `choice` holds what has been picked, so that it outlasts a rest. */
export function aftermath(picture, run, encounters, choice) {
  const next = trying(async () => {
    const { encounter = NEW, join } = choice;
    if (encounter === NEW) return (location.hash = `#/edit/+/${picture.ruleset}/${picture.id}`);
    const source = encounter.startsWith("example:") ? { example: encounter } : { text: (await get(`/encounters/${encodeURIComponent(encounter)}`)).text };
    location.hash = `#/fight/${(await post("/fights", { ...source, after: picture.id, replace_party: !join })).id}`;
  });
  const options = [[NEW, "A new encounter…"], ...(encounters ?? []).map(encounterOption)];
  const rest = (kind) => button(label(kind), () => run({ rest: kind }));
  return h(".question.ended",
    h("p.eyebrow", "The fight is over"),
    h("h2", picture.view.outcome.replace(/^The fight is over\. /, "")),
    h(".row", picture.rests.map(rest), button("End the scene", () => run({ end_scene: true }))),
    form(next,
      h(".row",
        field("The next fight", select(options, choice.encounter ?? NEW, (name) => (choice.encounter = name), { "data-key": "next fight" }), "The party keeps its wounds, and the players keep their links."),
        submit("Go on")),
      check("Use that encounter's own party too, and its sheets for anyone in both", choice.join, (on) => (choice.join = on))),
  );
}
