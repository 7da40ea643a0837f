"""Set up a local virtual environment, once, and run Fracas or its tests in it.

python scripts/bootstrap.py run [ARGS]
python scripts/bootstrap.py test [PYTEST ARGS]
python scripts/bootstrap.py lint
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")


def set_up(extra: str) -> None:
    """Install what `extra` needs, unless that was done here for these very dependencies."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting Fracas up. This happens once, and needs the internet.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    if not PYTHON.exists() or subprocess.run([*pip, "-V"], capture_output=True).returncode:
        quietly(
            [sys.executable, "-m", "venv", "--clear", str(VENV)],
            "Python could not make a virtual environment. On Debian, install python3-venv.",
        )
    package = f".[{extra}]" if extra else "."
    quietly(
        [*pip, "install", "--constraint", "constraints.txt", "--editable", package],
        "The libraries could not be installed. Check the connection, and run this again.",
    )
    stamp.write_text(digest)
    (VENV / "installed-base").write_text(digest)


def quietly(command: list[str], trouble: str) -> None:
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout + done.stderr)
        sys.exit(trouble)


def hand_over(command: list[str]) -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the child.
    sys.exit(subprocess.run(command).returncode)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must start on any Python)
        sys.exit("Fracas needs Python 3.11 or later.")
    task, *args = sys.argv[1:] or [""]
    if task == "run":
        set_up("")
        # So that Fracas's hints name a command that this user has.
        wrapper = os.path.relpath(ROOT / "scripts" / "run") if os.name != "nt" else ""
        os.environ["FRACAS_COMMAND"] = wrapper or f"py {sys.argv[0]} run"
        hand_over([str(PYTHON), "-P", "-m", "fracas", *args])
    elif task == "test":
        set_up("test")
        os.chdir(ROOT)
        hand_over([str(PYTHON), "-m", "pytest", *args])
    elif task == "lint":
        set_up("lint")
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        codes = [subprocess.run([BIN / tool, *rest], cwd=ROOT).returncode for tool, *rest in checks]
        sys.exit(any(codes))
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
