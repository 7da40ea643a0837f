// The odds page's address, which holds all that was picked.

/**
 * @typedef {object} Wanted
 * @property {string[]} dice
 * @property {string} [way] Exactly, at least or at most.
 * @property {string} [encounter]
 * @property {number | null} campaign
 * @property {string} [actor]
 * @property {string} [action]
 * @property {string[]} [targets]
 * @property {string[]} vary
 * @property {string[]} fixed
 * @property {string} [show]
 * @property {string} [chart]
 * @property {boolean} overrule
 */

const NAMED = /^(dice|way|in|actor|action|on|vary|fix|show|chart|overrule)=(.*)$/s;

/**
 * It starts with dice; or with "+", an encounter's name, and the campaign that it is for.
 * Whichever comes first stands at the top of the page. The rest are `name=value`.
 * @type {(words: string[]) => Wanted & {actionFirst: boolean}}
 */
export function readAddress([first, ...rest]) {
  const actionFirst = first === "+" && rest.length > 0;
  const encounter = actionFirst ? rest.shift() : undefined;
  const pairs = rest.map((word) => word.match(NAMED));
  /** @param {string} name */
  const all = (name) => pairs.flatMap((pair) => (pair?.[1] === name ? [pair[2]] : []));
  return {
    actionFirst,
    dice: [...(first && first !== "+" ? [first] : []), ...all("dice")],
    way: all("way").at(0),
    encounter: encounter ?? all("in").at(0),
    campaign: Number(rest[0]) || null,
    actor: all("actor").at(0),
    action: all("action").at(0),
    targets: all("on").length ? all("on").filter(Boolean) : undefined,
    vary: all("vary").slice(0, 2),
    fixed: all("fix"),
    show: all("show").at(0),
    chart: all("chart").at(0),
    overrule: all("overrule").length > 0,
  };
}

/**
 * Each change is a step for Back.
 * @type {(wanted: Wanted, actionFirst: boolean) => void}
 */
export function keepAddress(wanted, actionFirst) {
  const { dice, encounter = "", campaign, targets } = wanted;
  const named = Object.entries({
    in: actionFirst ? undefined : encounter,
    actor: wanted.actor,
    action: wanted.action,
    on: targets?.length === 0 ? "" : targets,
    vary: wanted.vary,
    fix: wanted.fixed,
    show: wanted.show,
    chart: wanted.chart,
    overrule: wanted.overrule ? "yes" : undefined,
    dice: actionFirst ? dice : dice.slice(1),
    way: wanted.way,
  }).flatMap(([name, values]) => [values ?? []].flat().map((own) => `${name}=${encoded(own)}`));
  const start = actionFirst ? ["+", encoded(encounter)] : [encoded(dice[0])];
  const hash = ["#/odds", ...start, ...(campaign ? [campaign] : []), ...named].join("/");
  if (hash !== location.hash) history.pushState(null, "", hash);
}

/**
 * The signs that an address may hold stay as they are, so that it can be read.
 * @param {string} text
 */
const encoded = (text) => encodeURIComponent(text).replace(/%(3D|2C|3A|2B)/g, decodeURIComponent);
