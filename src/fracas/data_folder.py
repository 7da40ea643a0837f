"""Where a user's fights, encounters, sheets and games are kept."""

import os
from pathlib import Path


def home() -> Path:
    if folder := os.environ.get("FRACAS_HOME"):
        return Path(folder).expanduser()
    import platformdirs

    return platformdirs.user_data_path("fracas", appauthor=False)
