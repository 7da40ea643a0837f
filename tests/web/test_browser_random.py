"""Random clicks and keys on a bad connection. What was typed is on the screen or in the fight."""

import json
import re
from collections import Counter
from itertools import count
from random import Random

import pytest
from games import walker
from network import Network

SHARES_SERVER = True
# All that is clicked leaves typing alone: not Close, and not the button that has Fracas roll.
CLICKED = (
    ".who, .card, .target, .go button, .option, .roll [type=submit], .selected .tight button, "
    ".turn button, .masthead nav button, .tabs button, .logbox, .banner, .piece, .place"
)
SEEN = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = document.activeElement;
    return {
        dice: all(".typed input").map((own) => own.value),
        unsent: all(".unsent b").map((own) => own.textContent),
        texts: all("input").map((own) => own.value),
        inText: box.matches("input[type=text]:not(.roll *)"),
        typedOver,
        answered: all(".answered").length > 0,
    };
}"""
# To type over a face that is selected in plain view is to take it back.
TYPED_OVER = """
    window.typedOver = [];
    addEventListener("beforeinput", ({ target: box }) => {
        if (box.matches(".typed input") && !box.closest(".answered")) {
            typedOver.push(box.value.slice(box.selectionStart, box.selectionEnd));
        }
    });
"""
SPOTS = """(selector) => [...document.querySelectorAll(selector)].flatMap((own) => {
    const { x, y, width, height } = own.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    return own.contains(document.elementFromPoint(...spot)) ? [spot] : [];
})"""


def faces_in(texts):
    """Only 5 and 6 are typed as faces. They pick no action or answer, and are in no word."""
    return Counter(re.findall("[56]", " ".join(texts)))


class Hurry:
    def __init__(self, server, fight, page, network, seed):
        self.server, self.fight, self.page, self.network = server, fight, page, network
        self.random = Random(seed)
        self.words = (f"zz{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in count())
        self.typed_faces, self.typed_words = Counter(), []
        #: By its request's key, each command that the fight took.
        self.taken = {}
        self.replies = []
        page.evaluate(TYPED_OVER)

    def click(self):
        if spots := self.page.evaluate(SPOTS, CLICKED):
            clicks = self.random.choice([1, 1, 1, 2])
            self.page.mouse.click(*self.random.choice(spots), click_count=clicks)

    def key(self):
        keys = ["Enter", "Enter", "Escape"]
        if self.page.locator(".gm").count() and not self.page.evaluate(SEEN)["inText"]:
            keys += ["j", "k", "n", "u"]
        self.page.keyboard.press(self.random.choice(keys))

    def play(self):
        """Whatever gets the fight on."""
        seen = self.page.evaluate(SEEN)
        if seen["inText"]:
            self.page.keyboard.press("Escape")
        elif not seen["dice"] and not seen["answered"]:
            self.page.locator(".card, .option").evaluate_all("(all) => all[0]?.click()")
            self.page.locator(".go .primary").evaluate_all("(all) => all[0]?.click()")
        elif seen["answered"] or {len(face) for face in seen["dice"]} != {1}:
            most = seen["dice"].count("") or len(seen["dice"]) or 4
            faces = self.random.choices("56", k=self.random.choice([1, most, most]))
            if any(len(face) > 1 for face in seen["dice"]):
                self.page.locator(".typed input").evaluate_all("(all) => all.at(-1)?.select()")
                faces = faces[:1]
            self.typed_faces.update(faces)
            self.page.keyboard.type("".join(faces))
        else:
            self.page.keyboard.press("Control")
            self.page.keyboard.press("Enter")

    def write(self):
        """A note on the command line, sent or left there."""
        line = self.page.get_by_label("Command line")
        self.typed_words.append(word := next(self.words))
        line.press("End")
        self.page.keyboard.type(f" {word}" if line.input_value() else f"note {word}")
        if self.random.random() < 0.7:
            self.page.keyboard.press("Enter")

    def someone_else(self):
        self.server.do(self.fight, "note elsewhere")

    def request_arrives(self):
        if self.network.commands:
            held = self.network.commands.pop(0).reach_the_server()
            self.replies.append(held)
            if held.response.ok:
                self.taken[held.route.request.headers["idempotency-key"]] = held.command

    def reply_arrives(self):
        self.request_arrives()
        if self.replies:
            held = self.replies.pop(self.random.randrange(len(self.replies)))
            held.lose() if self.random.random() < 0.1 else held.reply()

    def picture_arrives(self):
        while self.network.pictures and self.random.random() < 0.8:
            self.network.next_picture()

    def check(self):
        seen = self.page.evaluate(SEEN)
        dice = [command.get("dice", "") for command in self.taken.values()]
        shown = [*seen["dice"], *seen["unsent"], *seen["typedOver"]]
        assert self.typed_faces - faces_in([*shown, *dice]) == {}
        everywhere = json.dumps([seen, list(self.taken.values())])
        assert [word for word in self.typed_words if word not in everywhere] == []

    def settle(self):
        while self.page.locator("main[aria-busy=true]").count():
            self.reply_arrives()


@pytest.mark.parametrize(("seat", "seed"), [("", 1), ("", 2), ("Ann", 3)])
def test_nothing_typed_is_dropped_and_no_real_die_is_rolled(server, visit, seat, seed):
    sides = {"Party": [walker("Ann", life=99)], "Foes": [walker("Orc", life=99)]}
    places = {"places": ["ford", "bank"]} if seed > 1 else {}
    text = json.dumps({"ruleset": "pathwalker", "sides": sides, **places})
    fight = server.start(text=text, typed_dice=True, seed=seed)
    server.do(fight, *(["dice rolled Foes", "auto Foes"] if seat else []))
    url = server.link(fight, seat)["url"] if seat else f"{server.url}#/fight/{fight}"
    network = Network()
    page = visit(
        url, 390 if seat else 1440, expecting=["ERR_FAILED", "400", "409"], network=network
    )
    network.streaming = False
    hurry = Hurry(server, fight, page, network, seed)
    weights = {
        hurry.play: 12,
        hurry.click: 4,
        hurry.key: 4,
        hurry.write: 0 if seat else 2,
        hurry.someone_else: 0.5,
        hurry.request_arrives: 2,
        hurry.reply_arrives: 8,
        hurry.picture_arrives: 4,
    }
    for step in hurry.random.choices(list(weights), list(weights.values()), k=160):
        step()
        hurry.check()
    hurry.settle()
    hurry.check()

    assert any("dice" in command for command in hurry.taken.values())
    assert [c for c in hurry.taken.values() if "_" in c.get("dice", "")] == []
    assert faces_in(c.get("dice", "") for c in hurry.taken.values()) <= hurry.typed_faces
    rolls = [line["fields"] for line in server.api.get(f"/fights/{fight}/log").json()]
    own = [roll for roll in rolls if "how" in roll and roll["who"]["name"] == "Ann"]
    assert {roll["how"] for roll in own} <= {"typed"}
