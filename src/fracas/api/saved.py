"""The saved fights."""

from fracas.api.fight import AUTOPILOT, Fight
from fracas.engine.models.fields import clean_name
from fracas.errors import MalformedError
from fracas.play.record.imports import read_export
from fracas.play.session import Session
from fracas.store.database import Database, SavedFight, SavedJournal
from fracas.text import slug


def fights() -> list[SavedFight]:
    """The saved fights, the latest first."""
    return Database().fights()


def resume(name: str) -> Fight:
    """Open a saved fight where it stopped, in the middle of a question too."""
    return Fight(Session(Database().journal(name), AUTOPILOT))


def import_fight(text: str, *, name: str | None = None) -> Fight:
    """Save a fight from its JSON export, with its whole history. A taken name gets a number."""
    own_name, texts, stands = read_export(text, AUTOPILOT)
    journal = SavedJournal(
        Database(),
        fight_name(name or own_name or slug(stands["title"])[:90] or "fight"),
        renumber=True,
    )
    journal.write(0, texts, stands)
    return Fight(Session(journal, AUTOPILOT))


def fight_name(name: object) -> str:
    try:
        return clean_name(name)
    except ValueError as error:
        raise MalformedError(f"Cannot save the fight under that name. {error}") from None
