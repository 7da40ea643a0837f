"""Set up a local virtual environment, once, and run Fracas or its tests in it.

python scripts/bootstrap.py run [ARGS]
python scripts/bootstrap.py test [--compiled] [PYTEST ARGS]
python scripts/bootstrap.py lint
python scripts/bootstrap.py prepare    # for test and lint together, which is quicker
python scripts/bootstrap.py compile    # make the compiled build now
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys

import builds
from builds import BIN, DEPENDENCIES, PIP, PYTHON, ROOT, VENV, locked

#: The commands that play many fights, and the most fights that are not worth a wait to compile.
SIMULATING = ("sim", "balance", "compare", "sweep")
FEW_FIGHTS = 1000


def make_venv() -> None:
    with locked("venv"):
        if not PYTHON.exists() or subprocess.run([*PIP, "-V"], capture_output=True).returncode:
            quietly(
                [sys.executable, "-m", "venv", "--clear", str(VENV)],
                "Python could not make a virtual environment. On Debian, install python3-venv.",
            )


def set_up(extra: str) -> None:
    """Install what `extra` needs, unless that was done here for these very dependencies."""
    wanted = b"".join((ROOT / name).read_bytes() for name in DEPENDENCIES)
    digest = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'base'}"

    def is_done() -> bool:
        return PYTHON.exists() and stamp.exists() and stamp.read_text() == digest

    if is_done():
        return
    print("Setting Fracas up. This happens once, and needs the internet.", file=sys.stderr)
    with locked("libraries"):
        if is_done():  # By another start, meanwhile.
            return
        make_venv()
        package = f".[{extra}]" if extra else "."
        quietly(
            [*PIP, "install", "--constraint", "constraints.txt", "--editable", package],
            "The libraries could not be installed. Check the connection, and run this again.",
        )
        for done in ("base", *filter(None, (extra, *extra.split(",")))):
            (VENV / f"installed-{done}").write_text(digest)


def set_up_node() -> None:
    """Install the checks for the pages, unless that was done here for these very versions."""
    wanted, stamp = (ROOT / "package.json").read_bytes(), ROOT / "node_modules" / ".installed"
    if not (stamp.exists() and stamp.read_bytes() == wanted):
        npm = shutil.which("npm") or sys.exit("To check the pages, install Node.js and npm.")
        quietly([npm, "install"], "The checks for the pages could not be installed.")
        stamp.write_bytes(wanted)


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


def is_long(args: list[str]) -> bool:
    """Whether a command is worth a wait for the compiled build. A table never is."""
    if not args[1:] or args[0] not in SIMULATING or {"-h", "--help"} & set(args):
        return False
    fights = re.findall(r" (?:-n ?|--fights[ =])(\d+)(?= |$)", " ".join(args))
    return not fights or int(fights[-1]) > FEW_FIGHTS


def use_build(*, wait: bool) -> str:
    """Have Python find the compiled build before the checkout. If there is none, says why."""
    build, why = builds.choose(wait=wait)
    if build:
        paths = (str(build), os.environ.get("PYTHONPATH"))
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    elif os.environ.get("FRACAS_COMPILE") == "yes":
        if why in (builds.FAILED, builds.OFFLINE):
            sys.stderr.buffer.write(builds.LOG.read_bytes())
        sys.exit(why)
    return why


def run(args: list[str]) -> None:
    set_up("")
    if why := use_build(wait=is_long(args)):
        # Fracas says it again where someone waits, as under a forecast.
        os.environ["FRACAS_SLOW_BUILD"] = why
        if args[:1] != ["roll"] or why == builds.COMPILING:
            print(builds.SLOW, why, sep="\n", file=sys.stderr)
    # So that Fracas's hints name a command that this user has.
    wrapper = os.path.relpath(ROOT / "scripts" / "run") if os.name != "nt" else ""
    os.environ["FRACAS_COMMAND"] = wrapper or f"py {sys.argv[0]} run"
    hand_over([str(PYTHON), "-P", "-m", "fracas", *args])


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must start on any Python)
        sys.exit("Fracas needs Python 3.11 or later.")
    task, *args = sys.argv[1:] or [""]
    if task == "run":
        run(args)
    elif task == "test":
        set_up("test")
        os.chdir(ROOT)
        if args[:1] == ["--compiled"]:
            os.environ["FRACAS_COMPILE"] = "yes"
            use_build(wait=True)
            args = ["-p", "no:cacheprovider", *args[1:]]
        hand_over([str(PYTHON), "-m", "pytest", *args])
    elif task == "lint":
        set_up("lint")
        set_up_node()
        checks = (
            ["ruff", "check"],
            ["ruff", "format", "--check"],
            ["mypy"],
            ["lint-imports"],
            [PYTHON.name, "scripts/check_pages.py"],
        )
        codes = [subprocess.run([BIN / tool, *rest], cwd=ROOT).returncode for tool, *rest in checks]
        sys.exit(any(codes))
    elif task == "prepare":
        set_up("test,lint")
        set_up_node()
    elif task == "compile":
        make_venv()
        os.environ["FRACAS_COMPILE"] = "yes"
        use_build(wait=True)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
