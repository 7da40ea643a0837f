"""A bad connection between a page and the server, on which a test says what arrives when."""

import re

from serving import PATIENCE

# A time limit runs out when the test says so, and never because the machine is busy.
_LIMITS_BY_HAND = """
    const limits = [];
    AbortSignal.timeout = (milliseconds) => {
        const limit = new AbortController();
        limits.push([milliseconds, limit]);
        return limit.signal;
    };
    window.letTimePass = (seconds) => {
        for (const [milliseconds, limit] of limits) {
            if (milliseconds <= seconds * 1000) limit.abort(new DOMException("", "TimeoutError"));
        }
    };
"""


class Held:
    """A command that has left the page."""

    def __init__(self, route):
        self.route = route
        self.command = route.request.post_data_json
        self.response = None

    def reach_the_server(self):
        self.response = self.response or self.route.fetch()
        return self

    def reply(self):
        self.route.fulfill(response=self.reach_the_server().response)

    def lose(self):
        self.route.abort()


class Network:
    """It holds every command. It holds the stream's pictures while `streaming` is off, and
    lets news come in no other way."""

    def __init__(self):
        self.commands = []
        self.pictures = []
        self.streaming = True
        self.cut = False

    def attach(self, page):
        self.page = page
        page.add_init_script(_LIMITS_BY_HAND)
        page.route("**/commands", lambda route: self.commands.append(Held(route)))
        page.route(re.compile(r"/news\?"), lambda route: route.abort())
        page.route_web_socket(re.compile("/events"), self._connect)

    def _connect(self, socket):
        def heard(message):
            if self.cut:
                socket.close()
            elif (self.pictures or not self.streaming) and message.startswith('{"event":"picture"'):
                self.pictures.append(message)
            else:
                socket.send(message)

        self.socket = socket
        socket.connect_to_server().on_message(heard)

    def _until(self, happened):
        for _ in range(PATIENCE * 100):
            if happened():
                return
            self.page.wait_for_timeout(10)
        raise AssertionError("It was never sent.")

    def next_command(self):
        self._until(lambda: self.commands)
        return self.commands.pop(0)

    def next_picture(self):
        """Let through the oldest that is held."""
        self._until(lambda: self.pictures)
        self.socket.send(self.pictures.pop(0))

    def hang_up(self):
        self.cut = True
        self.socket.close()

    def let_time_pass(self, seconds):
        self.page.evaluate("(seconds) => letTimePass(seconds)", seconds)
