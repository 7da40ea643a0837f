import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest
from fastapi.testclient import TestClient
from proxy import NO_NGINX, Proxied, nginx
from serving import NO_BROWSER, PATIENCE, Server, chromium

from fracas.api.links import gm_link
from fracas.web.state import ServerState

# A page gives a request 15 seconds, which a busy machine can use up. `Network` tests the limits.
LONG_LIMITS = f"""
    const limit = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (milliseconds) => limit(Math.max(milliseconds, {PATIENCE * 1000}));
"""
# Each change on a page starts thousands of fights, which only slow a test that does not read them.
NO_FORECASTS = """
    const { fetch: send } = window;
    window.fetch = (url, request) =>
        url.includes("/forecast") ? new Promise(() => {}) : send(url, request);
"""


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


class Client(TestClient):
    """The application with no socket, as the GM."""

    def __init__(self, app_for, address=None, public=None):
        self.state = ServerState(*[lambda: ThreadPoolExecutor(1)] * 2, address, public)
        super().__init__(app_for(self.state), base_url="http://127.0.0.1/api/v1")
        self.headers["Authorization"] = f"Bearer {gm_link().token}"

    start, picture, do, link = Server.start, Server.picture, Server.do, Server.link
    api = property(lambda self: self)

    def as_seat(self, fight, seat=""):
        return {"Authorization": f"Bearer {self.link(fight, seat)['token']}"}

    def play(self, seat, **command):
        version = self.get("/table", headers=seat).json()["version"]
        return self.post("/table/commands", headers=seat, json={"version": version, **command})


@pytest.fixture
def new_client(app_for):
    return partial(Client, app_for)


@pytest.fixture
def gm(new_client):
    return new_client()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("shared"))
    yield running
    running.stop()


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    """A server takes seconds to start. Modules that keep no sheets, conditions or house rules, and
    look only at what they made themselves, can set `SHARES_SERVER`."""
    if getattr(request.module, "SHARES_SERVER", False):
        shared = request.getfixturevalue("shared_server")
        # Some pages open the first kept encounter by themselves.
        shutil.rmtree(shared.home / "encounters", ignore_errors=True)
        yield shared
        return
    running = Server(tmp_path_factory.mktemp("served"))
    yield running
    running.stop()


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    if not nginx():
        (pytest.fail if os.environ.get("FRACAS_NEED_NGINX") else pytest.skip)(NO_NGINX)
    running = Proxied(tmp_path_factory.mktemp("proxied"), "example:first-blood")
    yield running
    running.stop()


class Chromium(ExitStack):
    """One browser for as long as its tests follow each other. No longer, since Playwright holds
    this thread's event loop."""

    running = None

    def get(self):
        from playwright.sync_api import sync_playwright

        if not (self.running and self.running.is_connected()):
            self.close()
            playwright = self.enter_context(sync_playwright())
            self.running = playwright.chromium.launch(executable_path=chromium())
            self.callback(setattr, self, "running", None)
        return self.running


CHROMIUM = Chromium()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    try:
        return (yield)
    finally:
        if not (nextitem and "browser" in nextitem.fixturenames):
            CHROMIUM.close()


@pytest.fixture
def browser():
    if not chromium():
        (pytest.fail if os.environ.get("FRACAS_NEED_BROWSER") else pytest.skip)(NO_BROWSER)
    return CHROMIUM.get()


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails on a console error that it has not asked for."""
    pages, errors = [], []

    def visit(
        url, width=1440, dark=False, expecting=(), network=None, beside=None, forecasts=False
    ):
        """A page that is `beside` another shares its browser's connections."""
        looks = {
            "viewport": {"width": width, "height": 850},
            "color_scheme": "dark" if dark else "light",
            "ignore_https_errors": True,  # The proxy's certificate is its own.
        }
        page = (beside.context if beside else browser.new_context(**looks)).new_page()
        if not forecasts:
            page.add_init_script(NO_FORECASTS)
        elif forecasts != "with rulings":
            page.add_init_script(NO_FORECASTS.replace("/forecast", "/forecasts/rulings"))
        if network:
            network.attach(page)
        else:
            page.add_init_script(LONG_LIMITS)
        page.set_default_timeout(PATIENCE * 1000)

        def heard(message):
            # Asked in the background, of a fight that may end before the request arrives.
            if "409" in message.text and "/forecast" in message.location["url"]:
                return
            # The server has enough figures in hand, and the page asks again.
            if "429" in message.text:
                return
            if message.type == "error" and not any(text in message.text for text in expecting):
                errors.append(message.text)

        page.on("console", heard)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(url)
        page.locator("main").wait_for()
        pages.append(page)
        return page

    yield visit
    found = list(errors)
    for page in pages:
        page.context.close()
    assert found == []
