// One encounter that was built, as a card.

/** @import { BuiltEncounter } from "api" */
/** @import { Child } from "../ui/h.js" */
import { gauge, percent, span } from "../forecast/samples.js";
import { button, label, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { SHAPES } from "./wishes.js";

/** @type {(offer: BuiltEncounter, open: () => Promise<unknown>) => Child} */
export function offerView(offer, open) {
  const { title, foes, about, win, draws, rounds, round_word, caveats } = offer;
  const length = Math.max(1, Math.round(rounds.mean));
  const cast = Object.entries(foes).map(([name, count]) =>
    h("li", h("b", count > 1 ? `${count} × ${name}` : name), h("small", about[name])),
  );
  return h(
    "li.built",
    { key: JSON.stringify(foes) },
    h("p.eyebrow", SHAPES[offer.shape]),
    h("p", h("strong", percent(win)), " to win ", h("small", `(${span(win)})`)),
    gauge(win.rate, draws.rate),
    h(
      "p",
      `${label(offer.difficulty)}. Someone goes down in ${percent(offer.party_down)} of fights. `,
      `Expect ${length} ${round_word.toLowerCase()}${length === 1 ? "" : "s"}.`,
    ),
    h("ul", cast),
    caveats.map((caveat) => h("p.caveat", worded(caveat))),
    button("Open in the editor", open, { "aria-label": `Open in the editor: ${title}` }),
  );
}
