"""A chat bot for one seat: each line that it reads is a player's message, and it prints the reply.

    python examples/seat_bot.py LINK

LINK is a character's own, from Share. For a real chat, call `Seat.say` with each message.
"""

import json
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Seat:
    def __init__(self, link: str) -> None:
        # A public link has a # before its token.
        self.server, _, self.token = link.replace("/#/t/", "/t/").partition("/t/")
        self.picture = self.request("/table")

    def request(self, path: str, body: dict[str, Any] | None = None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = body and json.dumps(body).encode()
        with urlopen(Request(f"{self.server}/api/v1{path}", data or None, headers)) as reply:
            return json.load(reply)

    def say(self, line: str) -> list[str]:
        """What has happened since the last message, and what the player is asked, if anything."""
        heard = max((told["number"] for told in self.picture["log"]), default=0)
        refusal = []
        try:
            command = {"line": line, "version": self.request("/table")["version"]}
            self.picture = self.request("/table/commands", command)
        except HTTPError as error:
            refusal = [json.load(error)["message"]]
            self.picture = self.request("/table")
        news = [told["text"] for told in self.picture["log"] if told["number"] > heard]
        return [*refusal, *news, *self.question()]

    def question(self) -> list[str]:
        prompt = self.picture["view"]["prompt"]
        if not prompt or prompt["who"] != self.picture["seat"]:
            return []
        return [f"{prompt['text']} {', '.join(prompt['options'])}".strip()]


if __name__ == "__main__":
    seat = Seat(sys.argv[1])
    for message in sys.stdin:
        print(*seat.say(message), sep="\n", flush=True)
