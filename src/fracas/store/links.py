"""The links that open the table. Each has its own token, which lasts until it is revoked."""

import secrets
from typing import Literal, NamedTuple

from fracas.store.database import Database

Role = Literal["gm", "players", "seat"]


class Link(NamedTuple):
    """The GM's opens every fight. Any other opens one, and a seat acts for one character."""

    token: str
    role: Role
    fight: int | None = None
    seat: str = ""


class Links:
    def __init__(self, database: Database) -> None:
        self.database = database
        #: For each fight whose links have gone on since this server started, to which.
        self._went: dict[int, int] = {}
        self.reload()

    def reload(self) -> None:
        with self.database.open() as connection:
            rows = connection.execute(
                "SELECT token, role, fight, seat FROM links LEFT JOIN fights ON fights.id = fight"
                " WHERE fight IS NULL OR folded IS NOT NULL"
            )
            self.known = [Link(*row) for row in rows]

    def find(self, token: str) -> Link | None:
        given = token.encode("utf-8", "replace")
        return next(
            (k for k in self.known if secrets.compare_digest(k.token.encode(), given)), None
        )

    def get(self, role: Role, fight: int | None = None, seat: str = "") -> Link:
        """The link for this purpose, made if there is none."""
        found = next((link for link in self.known if link[1:] == (role, fight, seat)), None)
        if found is None:
            found = Link(secrets.token_urlsafe(24), role, fight, seat)
            self._change("INSERT INTO links VALUES (?, ?, ?, ?)", *found)
        return found

    def revoke(self, link: Link) -> None:
        """A seat may have gathered two on its way from fight to fight, and both must end."""
        self._change("DELETE FROM links WHERE role = ? AND fight IS ? AND seat = ?", *link[1:])

    def carry(self, earlier: int, later: int) -> None:
        """The players' screens follow the party into its next fight, also from a wrong one."""
        for fight in {earlier, self._went.get(earlier, earlier)}:
            self._change("UPDATE links SET fight = ? WHERE fight = ?", later, fight)
        self._went[earlier] = later

    def _change(self, statement: str, *values: object) -> None:
        with self.database.open() as connection:
            connection.execute(statement, values)
        self.reload()
