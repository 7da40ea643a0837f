"""How a change to a sheet or to the rulings is refused at the table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic import BaseModel

from fracas.engine.models.base import label
from fracas.engine.models.edits import slips_in
from fracas.engine.models.keys import field_at
from fracas.engine.models.labels import labels_of
from fracas.engine.models.mistakes import Mistake, ModelError
from fracas.errors import MalformedError, Problem
from fracas.play.live import Live
from fracas.text import quote


class EditError(MalformedError):
    """Mistakes, placed by a form's labels. A form can put the `problems` beside their fields."""

    def __init__(self, model: type[BaseModel], mistakes: list[Mistake]) -> None:
        self.problems, said, shown = [], [], []
        for path, message, cause, asks in mistakes:
            if path and message == f"{quote(path[-1])} is missing.":
                message = "This cannot be left empty."
            cause = labels_of(model).put_into(cause or message)
            self.problems.append(Problem(message, path=path, cause=cause, asks=asks))
            labels = [
                (field.title if (field := field_at(model, path[:depth])) else None)
                or (label(part) if field or depth == 1 else part)
                for depth, part in enumerate(path, 1)
                if isinstance(part, str)
            ]
            place = f"{', '.join(labels)}: " if labels else ""
            said.append(place + message)
            shown.append(place + cause)
        super().__init__("\n".join(said))
        self.cause = "\n".join(shown)


@contextmanager
def in_words(model: type[BaseModel]) -> Iterator[None]:
    """No file's path is to reach the table."""
    try:
        yield
    except ModelError as error:
        raise EditError(model, error.mistakes) from None


@contextmanager
def refusing_slips(live: Live) -> Iterator[None]:
    """A misspelt word is refused at the table as it is in a file."""
    known = slips_in(live.state)
    yield
    for slip in (slip for slip in slips_in(live.state) if slip not in known):
        raise MalformedError(slip)


def require_known_targets(live: Live, given_to: Sequence[int]) -> None:
    """Refuse tactics that target a name which no enemy has. Between fights, any name may come."""
    setup = live.state.setup
    members = [setup.members[index] for index in given_to]
    if not live.between:
        sides = {member.side for member in members}
        for mistake in live.autopilot.unknown_targets(members[0].tactics, sides, setup):
            raise MalformedError(mistake)
