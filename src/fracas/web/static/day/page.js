// The odds of a day: for any encounters, or for a campaign's party.

/** @import { Day, DayForecasting, ShownCampaign } from "api" */
/** @import { Child } from "../ui/h.js" */
/** @import { Page, Visit } from "../ui/page.js" */
/** @import { Offer } from "./lineup.js" */
import { campaignPage, editorPage, readCampaign, Watch } from "../campaign/watch.js";
import { answered, percent, span, stateOf } from "../forecast/samples.js";
import { Query } from "../net/query.js";
import { Refusal } from "../net/refusal.js";
import { ask } from "../net/requests.js";
import { button, worded } from "../ui/controls.js";
import { h } from "../ui/h.js";
import { masthead } from "../ui/masthead.js";
import { listen, pause } from "../ui/page.js";
import { Lineup, nameIn } from "./lineup.js";
import { reportView } from "./report.js";

/** A quick figure comes first, and then better ones. */
const STAGES = [50, 400, 2000];
/** After two minutes, the server answers with what it has. */
const SECONDS = 150;
/** In case more changes are coming. */
const WAIT_MILLISECONDS = 400;
const TOO_SLOW =
  "This day is too large, or this computer too busy, to forecast here. " +
  "In a terminal, `fracas day` takes the time that it needs.";

/** @type {(visit: Visit, campaign?: string) => Promise<Page>} */
export async function openDay({ signal }, word) {
  document.title = "The odds of a day · Fracas";
  if (word && !/^\d+$/.test(word)) {
    throw new Refusal({ error: "refused", message: "This address names no campaign." });
  }
  const id = word ? Number(word) : undefined;
  const [games, examples, files, first] = await Promise.all([
    ask("GET /rulesets", { signal }),
    ask("GET /examples", { signal }),
    ask("GET /encounters", { signal }),
    id === undefined ? null : readCampaign(id, signal),
  ]);
  const watch = first && new Watch(first, (signal) => readCampaign(first.id, signal), signal);
  let kept = files;
  // One may have been edited in another tab.
  const refresh = async () => {
    kept = await ask("GET /encounters", { signal }).catch(() => kept);
  };
  listen("focus", refresh, signal);

  const unplayed = (first?.prepared ?? []).filter((own) => !own.played && !own.missing);
  const usual = unplayed.map(({ name }) => `kept/${name}`);
  /** @param {string} name */
  const editor = (name) => (first ? editorPage(first, name) : `#/edit/${encodeURIComponent(name)}`);
  const lineup = new Lineup(`day/${id ?? ""}`, usual, editor);
  /** @type {Query<Day>} */
  const query = new Query(signal);

  /** @param {string} written As a file has it. */
  const gameOf = (written) =>
    games.find((game) => [game.name, game.title.toLowerCase()].includes(written.toLowerCase()));
  /** @type {(kind: string, own: {name: string, title: string, ruleset: string}) => Offer} */
  const offer = (kind, { name, title, ruleset }) => ({
    id: `${kind}/${name}`,
    title,
    ruleset: gameOf(ruleset)?.name ?? "",
  });

  function view() {
    watch?.follow();
    const campaign = watch?.campaign;
    const offers = [
      ...kept.filter((file) => file.is_encounter).map((file) => offer("kept", file)),
      ...examples.map((example) => offer("example", example)),
    ];
    const picked = lineup.ids.map((own) => offers.find((each) => each.id === own)?.ruleset);
    const game = gameOf(campaign?.ruleset ?? picked.find(Boolean) ?? "");
    /** @param {Offer} own */
    const named = ({ id, title, ruleset }) => {
      const about = [id.startsWith("example/") && "example", !game && gameOf(ruleset)?.title];
      return about.some(Boolean) ? `${title} (${about.filter(Boolean).join(", ")})` : title;
    };
    const fights = lineup.ids.map((own) => ({ [own.split("/")[0]]: nameIn(own) }));
    const body = { fights, rest: [...lineup.rests], campaign: id };
    const used = kept.filter(({ name }) => lineup.ids.includes(`kept/${name}`));
    const wanted = [body, campaign?.now, campaign?.version, used.map((file) => file.changed)];
    query.want(fights.length ? wanted : null, (signal, meanwhile) => play(body, signal, meanwhile));

    const back = campaign && h("a.button.quiet", { href: campaignPage(campaign.id) }, "Campaign");
    return [
      masthead(
        h("h1", "The odds of a day", campaign && h("small", campaign.name)),
        back && h("nav", { "aria-label": "Pages" }, back),
      ),
      h(
        "main.sheet.day",
        h(
          "section.lineup",
          h("h2", "The fights"),
          h("p.hint", whose(campaign)),
          lineup.view(offers, game?.name ?? "", game?.rests ?? [], named),
        ),
        fights.length ? resultView(query) : h("p.empty", EMPTY),
      ),
    ];
  }
  return { view };
}

const EMPTY =
  "Pick the fights in the order that the party will meet them. Fracas plays the whole day many " +
  "times, with the wounds, items and rests that go from one fight to the next.";

/** @param {ShownCampaign} [campaign] */
function whose(campaign) {
  if (!campaign) return "The party is that of the first fight.";
  const during = campaign.fighting ? ", in the fight that is under way" : "";
  return `It starts from the party of ${campaign.name} as it is now${during}.`;
}

/**
 * @param {DayForecasting} body
 * @param {AbortSignal} signal
 * @param {(day: Day) => void} meanwhile
 */
async function play(body, signal, meanwhile) {
  await pause(WAIT_MILLISECONDS, signal);
  /** @type {Day | undefined} */
  let best;
  for (const days of STAGES) {
    const request = { body: { ...body, days }, signal, seconds: SECONDS };
    const day = answered(await ask("POST /forecasts/day", { ...request, background: "forecast" }));
    if (day.days >= (best?.days ?? STAGES[0])) best = day;
    if (day.stopped) break;
    meanwhile(day);
  }
  if (!best) throw new Refusal({ error: "slow", message: TOO_SLOW });
  return best;
}

/** @type {(query: Query<Day>) => Child} */
function resultView(query) {
  const { value, previous, refusal, pending } = query;
  const day = refusal ? undefined : (value ?? previous);
  const played = value ? `From ${value.days.toLocaleString()} days.` : "Playing the day…";
  const outdated = day && !value && " These figures are from before the last change.";
  const more = value && pending && " Playing more…";
  return h(
    "section.day-odds",
    { "aria-label": "How the day goes", "data-state": stateOf(query) },
    refusal && h(".trouble", { role: "alert" }, h("p", worded(refusal.message))),
    day &&
      h(
        ".heading",
        h(
          "p",
          h("b", percent(day.through)),
          " get through the day ",
          h("small", `(${span(day.through)})`),
        ),
        button("Print", () => print(), { disabled: !value }),
      ),
    !refusal && h("p.hint", { role: "status" }, played, outdated, more),
    pending && !refusal && h("progress", { "aria-label": "Playing the day" }),
    day && h(".report", reportView(day)),
    day && h("p.hint", "Each range, as in “60 to 64%”, is a 95% interval."),
  );
}
