"""Compiled builds of this checkout, which `scripts/run` makes in the background and then runs.

A build is a whole copy of the package, in a folder that is named by a digest of its source. So a
stale one is never found, and since the folder gets its name last, nor is a half-made one.

    python scripts/builds.py waited|background    # what `start` runs
"""

from __future__ import annotations

import errno
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
PIP = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
HOME = ROOT / "build" / "compiled"
BUILDS, LOG, FAILURE = HOME / "builds", HOME / "log.txt", HOME / "failure.txt"
DEPENDENCIES = ("pyproject.toml", "constraints.txt")
DAY = 24 * 60 * 60

SLOW = "This is the slow build of Fracas: all works, but forecasts take several times as long."
COMPILING = "The fast build is being made. Start Fracas again in a few minutes to use it."
WAITING = "Making the fast build of Fracas first. This happens once, and takes a few minutes."
OFFLINE = "Making the fast build needs the internet once. A later start will try again."
FAILED = f"The fast build could not be made, and {LOG} says why. It is tried again in a day."
TURNED_OFF = "FRACAS_COMPILE=no asks for it."
TO_INSTALL = {
    "win32": "install Microsoft's free Build Tools for Visual Studio, with "
    "'Desktop development with C++' ticked",
    "darwin": "run `xcode-select --install` in Terminal",
}.get(
    sys.platform,
    "install a C compiler and Python's headers "
    "(on Debian or Ubuntu: `sudo apt install build-essential python3-dev`)",
)
NO_COMPILER = f"For the fast build, {TO_INSTALL}, and start Fracas again."


@contextmanager
def locked(name: str, *, wait: bool = True) -> Iterator[bool]:
    """Says whether it got the lock. The system frees it however this process ends."""
    HOME.mkdir(parents=True, exist_ok=True)
    with (HOME / f"{name}.lock").open("ab") as file:
        while not (held := _lock(file.fileno())) and wait:
            time.sleep(0.1)
        yield held


def _lock(file: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in (errno.EACCES, errno.EAGAIN)  # Some network drives have no locks.
    return True


def sources(root: Path) -> list[str]:
    """What a build is made from, less what Python, editors and file managers leave about."""
    found = ["setup.py", *DEPENDENCIES]
    for folder, inner, files in os.walk(root / "src" / "fracas"):
        inner[:] = [name for name in inner if name != "__pycache__" and name[0] != "."]
        within = folder[len(str(root)) + 1 :] + os.sep
        found += [within + name for name in files if name[0] not in ".#" and name[-1] != "~"]
    return sorted(found)


def digest(root: Path, names: list[str] | tuple[str, ...]) -> str:
    """Of what the files hold, since their times can lie, and of the Python that will run them."""
    whole = hashlib.sha256((VENV / "pyvenv.cfg").read_bytes())
    for name in names:
        with open(f"{root}{os.sep}{name}", "rb", buffering=0) as file:  # noqa: PTH123 (quicker)
            content = file.read()
        whole.update(b"%s %d %s" % (os.fsencode(name), len(content), content))
    return whole.hexdigest()[:16]


def build_of(root: Path) -> Path:
    """Where the build of this source is, or will be."""
    level = os.environ.get("MYPYC_OPT_LEVEL")
    return BUILDS / (digest(root, sources(root)) + (f"-O{level}" if level else ""))


def find_compiler() -> str:
    """Its command or, on Windows, its folder. Empty if there is none, or no headers for it."""
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return ""
    if sys.platform == "win32":
        programs = os.environ.get("PROGRAMFILES(X86)") or os.environ.get("PROGRAMFILES", "")
        finder = Path(programs, "Microsoft Visual Studio", "Installer", "vswhere.exe")
        tools = "Microsoft.VisualStudio.Component.VC.Tools.*"
        wanted = ["-products", "*", "-requires", tools, "-requiresAny"]
        return _said([str(finder), "-latest", *wanted, "-property", "installationPath"])
    # Without its tools, a Mac has a `cc` that only opens a window to offer them.
    if sys.platform == "darwin" and not Path(_said(["xcode-select", "-p"]) or "/none").exists():
        return ""
    usual = [sysconfig.get_config_var("CC") or "cc", "cc", "gcc", "clang"]
    commands = [os.environ["CC"]] if os.environ.get("CC", "").strip() else usual
    return next((command for command in commands if shutil.which(shlex.split(command)[0])), "")


def _said(command: list[str]) -> str:
    with suppress(OSError, subprocess.CalledProcessError):
        said = subprocess.check_output(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return said.decode(errors="replace").strip()
    return ""


def _attempt(build: Path, compiler: str) -> str:
    """Once this differs, what failed is worth another try."""
    version = "" if sys.platform == "win32" else _said([*shlex.split(compiler), "--version"])
    return ascii((build.name, compiler, version))


def recent_failure(build: Path, compiler: str) -> str:
    """Why this very build failed a short while ago, if it did."""
    with suppress(OSError, ValueError):
        attempt, why = FAILURE.read_text(encoding="utf-8").split("\n", 1)
        age = abs(time.time() - FAILURE.stat().st_mtime)
        if age < (600 if why == OFFLINE else DAY) and attempt == _attempt(build, compiler):
            return why
    return ""


def choose(*, wait: bool) -> tuple[Path | None, str]:
    """The build to run; or None, and how to get one. If one can be made, that is begun."""
    wanted = os.environ.get("FRACAS_COMPILE")
    if wanted == "no":
        return None, TURNED_OFF
    try:
        build = build_of(ROOT)
        if build.is_dir():
            with suppress(OSError):
                os.utime(build)  # For `_tidy`.
            return build, ""
        if not (compiler := find_compiler()):
            return None, NO_COMPILER
        if wanted == "yes":
            FAILURE.unlink(missing_ok=True)
        elif why := recent_failure(build, compiler):
            return None, why
        wait = wait or wanted == "yes"
        maker = start(waited=wait)
        if not (wait and _waited_for(maker, may_skip=wanted != "yes")):
            return None, COMPILING
        build = build_of(ROOT)
    except OSError as error:
        return None, f"The fast build cannot be made: {error}."
    if build.is_dir():
        return build, ""
    return None, recent_failure(build, compiler) or "The next start will try for the fast build."


def start(*, waited: bool) -> subprocess.Popen[bytes]:
    """In a process that outlasts this one, its Ctrl-C and its window, and holds no pipe of ours."""
    HOME.mkdir(parents=True, exist_ok=True)
    (HOME / "making.lock").open("ab").close()  # A folder that is read-only fails here, aloud.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        flags |= 0 if waited else subprocess.BELOW_NORMAL_PRIORITY_CLASS
    return subprocess.Popen(
        [sys.executable, __file__, "waited" if waited else "background"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )


def _waited_for(maker: subprocess.Popen[bytes], *, may_skip: bool) -> bool:
    may_skip = may_skip and bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())
    print(WAITING + " Press Enter to start now on the slow one." * may_skip, file=sys.stderr)
    while maker.poll() is None:
        if may_skip and _pressed_enter():
            return False
        time.sleep(0.1)
    return True


def _pressed_enter() -> bool:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit() and msvcrt.getwch() == "\r"
    import select

    return bool(select.select([sys.stdin], [], [], 0)[0] and sys.stdin.readline())


def make(*, waited: bool) -> None:
    """One process makes a build, and one more may wait its turn, in case the source has changed."""
    if not waited and sys.platform != "win32":
        os.nice(15)
    with ExitStack() as stack:
        with locked("next", wait=waited) as is_next:
            if not is_next:
                return
            stack.enter_context(locked("making"))
        build, compiler = build_of(ROOT), find_compiler()
        if build.is_dir() or recent_failure(build, compiler):
            return
        _tidy()
        LOG.write_bytes(b"")
        why = OFFLINE
        try:
            tools = _tools()
            why = FAILED
            _compile(tools, compiler)
        except (OSError, subprocess.CalledProcessError) as error:
            with LOG.open("a", encoding="utf-8") as log:
                print(error, file=log)
            if getattr(error, "returncode", 0) >= 0:  # Else it was killed, as by a shutdown.
                FAILURE.write_text(f"{_attempt(build, compiler)}\n{why}", encoding="utf-8")


def _pip(*args: object, **variables: str) -> None:
    with LOG.open("ab") as log:
        command, env = [*PIP, *map(str, args)], os.environ | variables
        subprocess.run(command, cwd=ROOT, env=env, stdout=log, stderr=log, check=True)


def _tools() -> Path:
    """The wheels that building needs, which are kept so that it works offline from then on."""
    import tomllib

    tools = HOME / f"tools-{digest(ROOT, DEPENDENCIES)}"
    if not tools.is_dir():
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
        needs, draft = project["build-system"]["requires"], _draft()
        _pip("wheel", "--constraint", "constraints.txt", "--wheel-dir", draft, *needs)
        for old in HOME.glob("tools-*"):
            shutil.rmtree(old, ignore_errors=True)
        draft.rename(tools)
    return tools


def _compile(tools: Path, compiler: str) -> None:
    """As a user's pip would, but from a copy, which no edit can change half-way."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy, draft = Path(folder), _draft()
        for name in (*sources(ROOT), "README.md"):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, copy / name)
        build = build_of(copy)
        offline = ("--no-deps", "--no-index", "--find-links", tools.as_uri())
        variables = {} if sys.platform == "win32" else {"CC": compiler}
        _pip("install", *offline, "--target", draft, copy, FRACAS_COMPILE="yes", **variables)
        for file in filter(Path.is_file, draft.rglob("*")):
            with file.open("rb+") as written:  # Else a power cut could leave it empty, and in use.
                os.fsync(written.fileno())
        BUILDS.mkdir(exist_ok=True)
        draft.rename(build)


def _draft() -> Path:
    """A new one each time: the pip of a process that was killed may still write to the last."""
    draft = HOME / f"draft-{os.urandom(4).hex()}"
    draft.mkdir()
    return draft


def _tidy() -> None:
    """A table may still be open on an old build, so those that were lately started are kept."""
    for build in sorted(BUILDS.glob("*"), key=lambda build: build.stat().st_mtime)[:-2]:
        if time.time() - build.stat().st_mtime > DAY:
            with suppress(OSError):
                build.rename(_draft() / "old")  # So that none is ever found half deleted.
    for draft in HOME.glob("draft-*"):
        shutil.rmtree(draft, ignore_errors=True)


if __name__ == "__main__":
    make(waited=sys.argv[1:] == ["waited"])
