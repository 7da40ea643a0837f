"""Reading an encounter with the house rules that are kept on this computer."""

from collections.abc import Mapping
from pathlib import Path

from fracas.api.kept import house_rules as kept
from fracas.files.documents import Document
from fracas.files.encounters import Reading, read_encounter


def read(
    document: Document,
    file: Path | None,
    rulings: Mapping[str, object] | None = None,
    house_rules: kept.Named | None = None,
    *,
    needs_enemies: bool = True,
) -> Reading:
    return read_encounter(
        document,
        file,
        rulings or {},
        needs_enemies=needs_enemies,
        imposed=kept.imposed(house_rules),
        find=kept.find,
    )
