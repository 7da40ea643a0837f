"""Run the tests with the lowest or the newest dependencies that pyproject.toml allows.

    python scripts/versions.py PYTHON lowest|newest [PYTEST ARGS]

PYTHON is a version, such as 3.13, or a path. It needs the `release` extra. With the lowest, the
machine's encoding is also made ASCII.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from installs import NO_UTF8, PROJECT, ROOT, run


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[2] not in ("lowest", "newest"):
        sys.exit(__doc__)
    python, end, *args = sys.argv[1:]
    with tempfile.TemporaryDirectory() as name:
        folder, uv = Path(name), (sys.executable, "-m", "uv")
        run(*uv, "venv", "--seed", "--python", python, "venv", cwd=folder)
        own = folder / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        install = (*uv, "pip", "install", "--python", own)
        resolution = "lowest-direct" if end == "lowest" else "highest"
        run(*install, "--resolution", resolution, *PROJECT["dependencies"], cwd=folder)
        # The tests' own tools are the newest that leave those where they are.
        pins = run(*uv, "pip", "freeze", "--python", own, cwd=folder)
        (folder / "pins.txt").write_text(pins, encoding="utf-8")
        run(*install, "--constraint", "pins.txt", "--editable", f"{ROOT}[test]", cwd=folder)
        print(" ".join(pins.split()), flush=True)
        env = os.environ | (NO_UTF8 if end == "lowest" else {})
        sys.exit(subprocess.run([own, "-m", "pytest", *args], cwd=ROOT, env=env).returncode)


if __name__ == "__main__":
    main()
