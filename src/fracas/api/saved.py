"""The saved fights. Each is given by its name, or by the `id` that `fights` lists."""

from pathlib import Path

from fracas.api.fight import AUTOPILOT, Fight
from fracas.engine.models.fields import clean_name
from fracas.errors import IllegalError, MalformedError
from fracas.files.decoding import decode
from fracas.play.record.imports import read_export
from fracas.play.session import Session
from fracas.store import campaigns
from fracas.store.database import Database, SavedFight, SavedJournal
from fracas.store.recovery import set_aside
from fracas.text import slug


def fights(*, deleted: bool = False) -> list[SavedFight]:
    """The saved fights, or else those that were `deleted`; the latest first."""
    return Database().fights(deleted=deleted)


def saved_fight(fight: str | int) -> SavedFight:
    """One line of that list."""
    return Database().find(fight)


def id_of(fight: Fight) -> int:
    journal = fight._session.journal
    if not isinstance(journal, SavedJournal) or journal.fight is None:
        raise IllegalError("This fight is not saved. Start it with `save`.")
    return journal.fight


def resume(name: str | int) -> Fight:
    """Open a saved fight, by name or id, where it stopped: in the middle of a question too."""
    return Fight(Session(Database().journal(name), AUTOPILOT))


def import_fight(text: str | bytes, *, name: str | None = None) -> Fight:
    """Save a fight from its JSON export, with its whole history. A taken name gets a number."""
    if isinstance(text, bytes):
        text = decode(text, "the export")[0]
    own_name, texts, stands = read_export(text, AUTOPILOT)
    if stands.get("between"):
        raise MalformedError("This is a campaign's time between fights. Export the whole campaign.")
    journal = SavedJournal(
        Database(),
        fight_name(name or own_name or slug(stands["title"])[:90] or "fight"),
        renumber=True,
    )
    journal.write(0, texts, stands)
    return Fight(Session(journal, AUTOPILOT))


def copy_fight(fight: str | int, name: str | None = None) -> Fight:
    """Save a copy of a fight with its whole history. A taken name gets a number."""
    original = resume(_a_fight(fight))
    return import_fight(original.export("json"), name=name or f"{original.name!s:.90} copy")


def rename_fight(fight: str | int, name: str) -> SavedFight:
    """Save a fight under another name. A taken one is refused."""
    number = _a_fight(fight)
    Database().rename(number, fight_name(name))
    return saved_fight(number)


def delete_fight(fight: str | int) -> None:
    """Take a fight off the list and close its links. `restore_fight` brings both back.

    If a campaign stood at it, the party and the links go back to where they were before it.
    """
    campaigns.delete_fight(_a_fight(fight))


def _a_fight(fight: str | int) -> int:
    found = saved_fight(fight)
    if found.between:
        raise IllegalError("That is no fight, but a campaign's time between two.")
    return found.id


def restore_fight(id: int) -> SavedFight:
    """Bring back one of `fights(deleted=True)`. If its name has been taken, it gets a number.

    One that its campaign has gone on without comes back as a single fight.
    """
    campaigns.restore_fight(id)
    return saved_fight(id)


def database_file() -> Path:
    return Database().path


def damaged_databases() -> list[Path]:
    """Those that were set aside, and are still there."""
    return set_aside(database_file())


def fight_name(name: object, kind: str = "fight") -> str:
    try:
        return clean_name(name)
    except ValueError as error:
        raise MalformedError(f"Cannot save the {kind} under that name. {error}") from None
