"""Remake the manual's pictures, by playing the evening that docs/first-evening.md describes.

Run it with the Python that has the test extras. It needs Chromium, and pngquant to keep the
pictures small. Most of its few minutes go to simulating fights.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, Route, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
from serving import Server, chromium  # noqa: E402

PICTURES = ROOT / "docs" / "pictures"
LAPTOP, PHONE, TV = (1360, 850), (390, 760), (1280, 720)
SEED = 2


def save(name: str, view: Page | Locator) -> None:
    page = view if isinstance(view, Page) else view.page
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # For the last replies, and for bars that are still sliding.
    shrink = ["pngquant", "--nofs", "--strip", "--speed=1", "64", "-"]
    done = subprocess.run(shrink, input=view.screenshot(), capture_output=True, check=True)
    (PICTURES / f"{name}.png").write_bytes(done.stdout)
    print(f"{name}.png: {len(done.stdout):,} bytes", flush=True)


def press(view: Page | Locator, name: str) -> None:
    """A button's name may go on with its key or its odds."""
    start = re.compile(rf"^{re.escape(name)}(\W|$)")
    view.get_by_role("button", name=start).or_(view.get_by_role("link", name=start)).first.click()


def seeded(route: Route) -> None:
    body = route.request.post_data_json
    route.continue_(post_data=body and body | {"seed": SEED})


class Evening:
    def __init__(self, server: Server, browser: Browser) -> None:
        self.server, self.browser = server, browser
        self.gm = self.visit(server.url, LAPTOP)
        self.gm.route(re.compile(r"/api/v1/(fights$|forecasts/build)"), seeded)

    def visit(self, url: str, size: tuple[int, int]) -> Page:
        page = self.browser.new_page(viewport={"width": size[0], "height": size[1]})
        page.set_default_timeout(60_000)
        page.goto(url)
        return page

    @property
    def fight(self) -> int:
        self.gm.wait_for_url(re.compile(r"#/fight/\d+$"))
        return int(self.gm.url.rpartition("/")[2])

    def make_a_party(self) -> None:
        gm = self.gm
        gm.get_by_text("New campaign").click()
        gm.get_by_label("With the party of").select_option("+/pathwalker")
        save("home", gm)
        press(gm, "Go to the editor")
        gm.get_by_label("Name *").fill("Brann")
        press(gm, "Osk")
        gm.get_by_label("Name *").fill("Ysolde")
        press(gm, "Brann")
        gm.locator(".forecast[data-state=settled]").wait_for(timeout=300_000)
        gm.get_by_text("Trying the other values").wait_for(state="detached", timeout=300_000)
        save("forecast", gm.locator(".forecast"))
        gm.locator(".forecast").evaluate("box => scrollBy(0, box.getBoundingClientRect().bottom)")
        save("party", gm)
        press(gm, "Start a campaign with this party")
        gm.get_by_label("The campaign's name").fill("The Vale")
        press(gm, "Rename")
        gm.get_by_role("heading", name="The Vale").wait_for()

    def build_an_encounter(self) -> None:
        gm = self.gm
        press(gm, "Build an encounter")
        gm.get_by_label("How hard").select_option("easy")
        press(gm, "Build three encounters")
        gm.get_by_role("heading", name="Built to be").wait_for(timeout=400_000)
        save("build", gm.locator("main"))
        press(gm, "Open in the editor")
        gm.get_by_label("Title").fill("Ambush at dusk")
        press(gm, "The Vale")

    def get_the_phones_in(self) -> None:
        gm = self.gm
        gm.get_by_text("Ambush at dusk").wait_for()
        press(gm, "Share")
        link = gm.get_by_label
        self.tv = self.visit(link("Link to The players' screen").input_value(), TV)
        self.phones = {
            name: self.visit(link(f"Link to {name}'s seat").input_value(), PHONE)
            for name in ("Brann", "Ysolde")
        }
        gm.get_by_text("not connected").first.wait_for(state="detached")
        gm.get_by_text("playing it out").first.wait_for(state="detached", timeout=300_000)
        save("share", gm)
        press(gm, "Close the panel")

    def play_until(self, name: str) -> None:
        """Each makes one attack, if any is in reach, until `name` is up in a later round."""
        while True:
            picture = self.server.picture(self.fight)
            view = picture["view"]
            if view["prompt"]:
                self.server.do(self.fight, "")
            elif view["actor"] == name and view["round"] > 1:
                return
            else:
                attacks = [a for a in picture["hand"]["actions"] if a["purpose"] == "attack"]
                lines = [f"{a['name']} {a['targets'][0]}" for a in attacks if a["targets"]]
                self.server.do(self.fight, *lines[:1])
                while self.server.picture(self.fight)["view"]["prompt"]:
                    self.server.do(self.fight, "")
                self.server.do(self.fight, "next")

    def run_the_fight(self) -> None:
        gm, phone = self.gm, self.phones["Ysolde"]
        press(gm, "Start Ambush at dusk")
        self.server.do(self.fight, "move Brann treeline")
        self.play_until("Ysolde")
        gm.locator(".card", has_text="ember").click()
        gm.locator(".piece .odds").first.wait_for()
        gm.locator(".chances[data-state=settled]").wait_for()
        save("table", gm)
        save("board", gm.locator(".board"))
        save("tv", self.tv)
        save("phone", phone)

        self.server.do(self.fight, "dice typed Party")
        press(gm, "Go")
        gm.locator("form.roll").wait_for()
        gm.keyboard.type("6241")
        save("dice", gm.locator(".question"))
        gm.keyboard.type("33\n")
        gm.locator(".option.best").wait_for()
        save("question", gm.locator(".question"))
        gm.locator(".option.best").click()
        gm.locator(".option").first.wait_for(state="detached")
        while self.server.picture(self.fight)["view"]["prompt"]:
            self.server.do(self.fight, "")

    def look_at_the_tools(self) -> None:
        gm = self.gm
        gm.locator(".who", has_text="Brann").click()
        press(gm, "Tag")
        press(gm, "Cover")
        save("condition", gm.locator("aside.panel"))
        press(gm, "Close the panel")

    def go_on(self) -> None:
        gm = self.gm
        self.server.do(self.fight, "dice rolled", "set Brann life 4", "surrender Enemies")
        press(gm, "Go on")
        gm.get_by_label("Prepare an encounter").select_option("example:toll-at-the-ford")
        gm.get_by_text("to win").wait_for(timeout=300_000)
        save("campaign", gm)

    def look_at_the_grid(self) -> None:
        fight = self.server.start(example="guildhall", seed=1)
        page = self.visit(f"{self.server.url}#/fight/{fight}", LAPTOP)
        page.locator(".desk table").get_by_text("avg").first.wait_for()
        save("grid", page.locator(".desk"))
        page.close()

    def chart_the_odds(self) -> None:
        axes = "vary=Brann.traits.might=1..10/vary=Raider%201:defense=dodge,endure,counter"
        page = self.visit(f"{self.server.url}#/odds/+/example:toll-at-the-ford/{axes}", LAPTOP)
        page.locator("svg.lines").wait_for()
        save("odds", page.locator("section.odds").first)
        page.close()

    def compare_a_house_rule(self) -> None:
        page = self.visit(f"{self.server.url}#/house/+/pathwalker", LAPTOP)
        page.get_by_label("Actions per turn").fill("3")
        sizes = page.get_by_role("combobox").filter(has_text="for a first look")
        sizes.select_option(label="200, for a first look")
        press(page.locator(".compare"), "Compare")
        page.get_by_text("Save as CSV").wait_for(timeout=400_000)
        save("house-rules", page.locator(".compare"))


def main() -> None:
    if not shutil.which("pngquant"):
        sys.exit("Install pngquant, which keeps the pictures small.")
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = Server(home, lan=True)
        try:
            # Text without colored fringes needs far fewer colors.
            launch = playwright.chromium.launch
            evening = Evening(
                server, launch(executable_path=chromium(), args=["--disable-lcd-text"])
            )
            evening.make_a_party()
            evening.build_an_encounter()
            evening.get_the_phones_in()
            evening.run_the_fight()
            evening.look_at_the_tools()
            evening.go_on()
            evening.look_at_the_grid()
            evening.chart_the_odds()
            evening.compare_a_house_rule()
        finally:
            server.stop()


if __name__ == "__main__":
    main()
