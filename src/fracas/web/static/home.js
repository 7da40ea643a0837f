// Home: saved fights, the GM's own encounters, examples, and files.

import { call, get, post } from "./api.js";
import { button, check, fill, form, h, masthead, notice, submit, textBox, trying, worded } from "./dom.js";
import { exportPanel } from "./share.js";

/** Start a fight from `{example}` or `{text}`, and go to it. */
export async function start(source) {
  if (localStorage.solo === "true" && !source.solo) return askWhomToPlay(source);
  const fight = await post("/fights", { ...source, typed_dice: localStorage.realDice === "true" });
  location.hash = pageOf(fight);
}

const pageOf = (fight) => `#/${fight.solo ? "solo" : "fight"}/${fight.id}`;

async function askWhomToPlay(source) {
  const { cast, problems } = await post("/drafts", source.example ? await get(`/examples/${source.example}`) : { text: source.text });
  if (problems.length) return notice(problems[0].message);
  const party = cast.filter((who) => who.side === cast[0].side).map((who) => who.name);
  const play = (solo) => trying(() => start({ ...source, solo }));
  if (party.length === 1) return play(party)();
  notice("Whom do you play?", ...party.map((name) => [name, play([name])]), ["All of them", play(party)]);
}

/** Go to the seat of a solo fight. Only this tab knows the way back. */
export async function soloSeat(_, id) {
  const link = await get(`/fights/${id}/solo`);
  if (link) sessionStorage[link.token] = location.pathname;
  location.replace(link ? `/t/${link.token}` : `#/fight/${id}`);
}

export const startOptions = () => h(".row",
  check("We roll real dice", localStorage.realDice === "true", (on) => (localStorage.realDice = on)),
  check("I play alone, with no GM", localStorage.solo === "true", (on) => (localStorage.solo = on)));

const timeOf = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

const openFile = trying(async (file) => {
  if (/\.(csv|tsv|xlsx?)$/i.test(file.name)) return notice("A spreadsheet holds sheets. Open or make an encounter, and use “From a spreadsheet” under a side.");
  if (/^\W*fracas"\s*:/.test(await file.slice(0, 40).text())) {
    location.hash = pageOf(await post("/imports", file));
    return;
  }
  const { text, problems, warnings } = await post("/uploads", file);
  if (problems.length && !problems.some((problem) => problem.path.length)) return notice(problems[0].message);
  const { name } = await post("/encounters", { text });
  // The copy is in UTF-8, so the editor cannot find this out for itself.
  const encoding = warnings.find((warning) => warning.kind === "encoding");
  addEventListener("hashchange", () => encoding && notice(encoding.message), { once: true });
  location.hash = `#/edit/${name}`;
});

export async function home({ page, signal }) {
  document.title = "Fracas";
  const [games, examples, broken] = await Promise.all([get("/rulesets"), get("/examples"), get("/broken")]);
  const titles = Object.fromEntries(games.map((game) => [game.name, game.title]));
  const mine = h(".mine");
  let opened = null;

  const then = (work) => trying(async (...args) => (await work(...args), draw()));
  const restore = (fight) => then(() => post(`/fights/${fight.id}/restore`));

  function fightRow(fight) {
    const path = `/fights/${fight.id}`;
    const stands = fight.over ? (fight.winner ? `won by ${fight.winner}` : "over") : `round ${fight.round}`;
    const when = timeOf(fight.saved);
    const rename = then((node) => call("PATCH", path, { name: node.elements.name.value }));
    const remove = then(async () => (await call("DELETE", path), notice(`Deleted ${fight.name}.`, ["Bring it back", restore(fight)])));
    const toggle = then(() => (opened = opened === fight.id ? null : fight.id));
    return h("li",
      h(".item", h("a", { href: pageOf(fight) }, h("b", fight.title || fight.name), h("small", [fight.name, titles[fight.ruleset], fight.solo ? `solo, ${stands}` : stands, when].join(" · "))),
        button("More", toggle, { "aria-expanded": opened === fight.id, "aria-label": `More for ${fight.name}`, "data-key": `more ${fight.id}`, class: "quiet" })),
      opened === fight.id && h(".tool",
        form(rename, h(".row", textBox({ name: "name", value: fight.name, required: true, "aria-label": "Name" }), submit("Rename"), button("Copy", then(() => post(`${path}/copies`))), button("Delete", remove))),
        exportPanel(fight)),
    );
  }

  const bringBack = ({ id }) => then(() => post(`/deleted/${id}/restore`));

  function encounterRow({ name, title, ruleset, mistake }) {
    const path = `/encounters/${encodeURIComponent(name)}`;
    const play = trying(async () => start({ text: (await get(path)).text }));
    const remove = then(async () => {
      await call("DELETE", path);
      notice(`Deleted ${title}.`, ["Bring it back", bringBack((await get("/deleted"))[0])]);
    });
    return h("li", h(".item", h("a", { href: `#/edit/${encodeURIComponent(name)}` }, h("b", title), h("small", [titles[ruleset] ?? ruleset, "edit"].filter(Boolean).join(" · "))),
      button("Start", play, { "aria-label": `Start ${title}` }), button("Delete", remove, { class: "quiet", "aria-label": `Delete ${title}` })),
      mistake && h(".trouble", h("p", worded(mistake))));
  }

  const deletedRow = (own) => h("li", h(".item",
    h("span", h("b", own.title), " ", h("small", [titles[own.ruleset] ?? own.ruleset, `from the ${own.place}`, timeOf(own.deleted)].filter(Boolean).join(" · "))),
    button("Bring it back", bringBack(own), { "aria-label": `Bring ${own.title} back` })));

  async function draw() {
    const [fights, deleted, encounters, discarded] = await Promise.all([get("/fights"), get("/fights", { deleted: true }), get("/encounters"), get("/deleted")]);
    const damaged = await get("/damaged");
    fill(mine,
      damaged.length > 0 && h(".trouble", { role: "alert" }, h("p", `Saved fights were damaged, and all that could be read of them is below. The damaged file is kept as ${damaged.at(-1)}. Move or delete it, and this note goes.`)),
      (fights.length > 0 || deleted.length > 0) && h("section", h("h2", "Go on with a fight"), h("ul.items", fights.map(fightRow)),
        deleted.length > 0 && h("details.more", h("summary", `Deleted (${deleted.length})`), h("ul.items", deleted.map((fight) =>
          h("li", h(".item", h("span", fight.name), button("Bring it back", restore(fight), { "aria-label": `Bring ${fight.name} back` }))))))),
      encounters.length > 0 && h("section", h("h2", "Your encounters"), h("ul.items", encounters.map(encounterRow))),
      discarded.length > 0 && h("details.more.discarded", { open: mine.querySelector(".discarded")?.open }, h("summary", `Deleted encounters and sheets (${discarded.length})`), h("ul.items", discarded.map(deletedRow))),
    );
  }

  const gameCard = (game) => h("section.game", h("h3", game.title),
    h("ul", examples.filter((example) => example.ruleset === game.name).map((example) =>
      h("li", button([h("b", example.title), h("small", example.sides)], trying(() => start({ example: example.name })))))),
    h("a.button", { href: `#/edit/+/${game.name}`, "aria-label": `New encounter for ${game.title}` }, "+ New encounter"),
  );
  const picker = h("input", { type: "file", hidden: true, onchange: (event) => openFile(event.target.files[0]) });
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => (event.preventDefault(), event.dataTransfer.files[0] && openFile(event.dataTransfer.files[0])), { signal });

  await draw();
  const credits = games.filter((game) => game.credit).map((game, index) => [index > 0 && ", ", h("a", { href: game.credit, rel: "noreferrer" }, game.title)]);
  fill(page, masthead(h("nav", { "aria-label": "Pages" }, h("a.button.quiet", { href: "#/odds" }, "Odds"))),
    h("main.sheet",
      h(".hero", h("h1", "Roll for initiative."), h("p", "Run the fight, with the exact odds beside every choice."),
        h(".row", button("Open a file", () => picker.click()), picker, h("span.hint", "or drop an encounter or an exported fight here"))),
      mine,
      h(".heading", h("h2", "Start a fight"), startOptions()),
      broken.length > 0 && h(".trouble", h("ul", broken.map((fault) => h("li", fault)))),
      h(".games", games.map(gameCard)),
    ),
    h("footer.credit", "Fracas is unofficial. It plays the rules of ", credits, "."),
  );
}
