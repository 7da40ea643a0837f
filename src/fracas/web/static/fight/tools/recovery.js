// What the party can do while no fight is on: heals, items and rests.

/** @import { Hand as HandData, RestPreview } from "api" */
/** @import { Child } from "../../ui/h.js" */
/** @import { GmScreen } from "../gm.js" */
import { harmWords } from "../../figures/charts.js";
import { Query } from "../../net/query.js";
import { ask } from "../../net/requests.js";
import { button, label } from "../../ui/controls.js";
import { h } from "../../ui/h.js";
import { planView } from "../hand/planning.js";
import { notUsedUp, usesLeft } from "../items.js";
import { waitingView } from "./waiting.js";

export class Recovery {
  /** @param {GmScreen} screen */
  constructor(screen) {
    this.screen = screen;
    /** @type {Query<RestPreview[]>} */
    this.restsQuery = new Query(screen.signal);
    /** @type {Query<HandData[]>} */
    this.handsQuery = new Query(screen.signal);
  }

  /** While newer ones are on their way, the last will do. */
  get hands() {
    const { picture, path } = this.screen;
    const { previous = [] } = this.handsQuery.want(picture.version, (signal) =>
      ask("GET /fights/{id}/hands", { path, signal }),
    );
    return previous.filter((own) => picture.view.combatants[own.actor]?.id === own.actor_id);
  }

  view() {
    const { hand, picture } = this.screen;
    const heals = this.hands.flatMap((own) =>
      notUsedUp(own, picture.view).map((action) => this.#heal(own, action)),
    );
    return [
      heals.length > 0 && h(".heals", { role: "group", "aria-label": "Heals and items" }, heals),
      this.handsQuery.refusal && waitingView(this.handsQuery),
      hand && planView(hand),
      this.#restsView(),
    ];
  }

  /** @type {(hand: HandData, action: HandData["actions"][number]) => Child} */
  #heal({ actor, actor_id: id }, action) {
    const { screen } = this;
    const { items } = screen.picture.view.combatants[actor];
    const { name, objection, about } = action;
    const choose = () => {
      screen.actAs(id);
      screen.hand?.choose(action);
    };
    // Where everyone has the same heal, this shows who is best at it.
    const [target, targets] = [action.targets.at(0), action.target_ids.slice(0, 1)];
    const act = { action: name, actor: id, joined: [], targets, place: null, settings: {} };
    const [gain] = target ? harmWords(screen.odds.of(act)?.after?.[target]) : [];
    const gist = objection ?? (gain ? `${target} ${gain}` : about);
    const uses = Object.hasOwn(items, name) && h("em", usesLeft(items[name].uses));
    return button([h("span.title", `${actor}: ${name}`, uses), h("small", gist)], choose, {
      key: `${id} ${name}`,
      class: objection ? "card barred" : "card",
      "aria-pressed": screen.draft.acting === id && screen.draft.plan.action === name,
    });
  }

  #restsView() {
    const { picture, path, run } = this.screen;
    const { value, previous, refusal } = this.restsQuery.want(picture.version, (signal) =>
      ask("GET /fights/{id}/rests", { path, signal }),
    );
    const rests = picture.rests.map((rest) => {
      const [now, old] = [value, previous].map((all) => all?.find((own) => own.rest === rest));
      const changes = now?.party.map(({ who, changes }) =>
        h("small", `${who}: ${changes.join(", ").replaceAll(" → ", "\u00a0→\u00a0")}`),
      );
      return button(
        [
          h("span.title", label(rest)),
          h("span", (now ?? old)?.about),
          changes?.length ? changes : h("small", now ? "It would change nothing that shows." : "…"),
        ],
        () => run({ rest }, label(rest)),
        { key: rest, class: "rest" },
      );
    });
    return [h(".rests", rests), refusal && waitingView({ refusal })];
  }
}
