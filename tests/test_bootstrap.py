"""`scripts/run`, in a checkout of a few lines whose pip and compiler are stand-ins."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent.parent / "scripts"
HEADERS = Path(sysconfig.get_path("include"), "Python.h")
pytestmark = pytest.mark.skipif(
    os.name == "nt" or not HEADERS.exists(), reason="It needs a shell, and Python's headers."
)

#: The environment's Python. As Fracas, it prints the source that it would run.
PYTHON = """#!/bin/sh
case "$*" in
*"-m fracas"*) cat "${PYTHONPATH:-/none}/rules.py" 2>/dev/null || echo slow ;;
*--editable*) echo libraries >>calls ;;
*" wheel "*) echo tools >>calls; test ! -e offline ;;
*--target*)
    echo compile >>calls
    while [ "$1" != --target ]; do shift; done
    cp "$3/src/fracas/rules.py" "$2"
    echo $PPID $$ >pids
    while [ -e held ]; do sleep 0.02; done
    test ! -e broken ;;
esac
"""


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Checkout:
    def __init__(self, root):
        self.root = root
        for name in ("setup.py", "constraints.txt", "README.md", ".venv/pyvenv.cfg", "calls"):
            self.write(name, "")
        self.write("pyproject.toml", '[build-system]\nrequires = ["mypy"]')
        self.write("src/fracas/rules.py", "first")
        self.write(".venv/bin/python", PYTHON)
        self.write("cc", "#!/bin/sh\necho 1.0")
        (root / "scripts").mkdir()
        for name in ("bootstrap.py", "builds.py"):
            shutil.copy(SCRIPTS / name, root / "scripts")

    def write(self, name, text=""):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(0o755)

    def start(self, *args, streams=None, **variables):
        env = {"PATH": os.defpath, "CC": "./cc", "TMPDIR": str(self.root)} | variables
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "-S", "scripts/bootstrap.py", "run", *args]
        # A test run in the background ignores Ctrl-C, and would hand that down.
        pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        return subprocess.Popen(
            command, cwd=self.root, env=env, text=True, process_group=0, **pipes | (streams or {})
        )

    def run(self, *args, **variables):
        """What ran, and what was said of it."""
        out, err = self.start(*args, **variables).communicate(timeout=60)
        return out.strip(), err

    def sim(self, **variables):
        return self.run("sim", "road.yaml", **variables)

    def count(self, call):
        return (self.root / "calls").read_text().split().count(call)

    def compiling(self):
        """The processes that make the build, once they are half-way."""
        pids = self.root / "pids"
        until(lambda: pids.exists() and pids.read_text())
        return map(int, pids.read_text().split())

    def let_go(self):
        (self.root / "held").unlink(missing_ok=True)


@pytest.fixture
def checkout(tmp_path):
    made = Checkout(tmp_path / "a checkout")
    yield made
    made.let_go()


def test_tables_start_at_once_and_one_build_outlasts_them(checkout):
    checkout.write("held")
    for table in [checkout.start() for _ in range(3)]:
        out, err = table.communicate(timeout=60)
        assert (out, "slow build" in err, "is being made" in err) == ("slow\n", True, True)
    maker, _ = checkout.compiling()
    assert os.getpriority(os.PRIO_PROCESS, maker) >= 15
    for short in (["sim", "a", "-n", "1000"], ["sweep", "--fights=20", "a"], ["sim", "--help"]):
        assert checkout.run(*short)[0] == "slow"
    checkout.let_go()
    assert checkout.run("sim", "a", "-n1001")[0] == "first"
    assert checkout.run() == ("first", "")
    assert [checkout.count(call) for call in ("libraries", "tools", "compile")] == [1, 1, 1]
    assert checkout.run(FRACAS_COMPILE="no")[0] == "slow"


def test_a_stale_build_never_runs_and_the_next_needs_no_network(checkout):
    assert checkout.sim()[0] == "first"
    for litter in ("__pycache__/rules.pyc", ".DS_Store", "rules.py~"):
        checkout.write(f"src/fracas/{litter}")
    assert checkout.run() == ("first", "")
    rules = checkout.root / "src/fracas/rules.py"
    before = rules.stat()
    rules.write_text("later")
    os.utime(rules, ns=(before.st_atime_ns, before.st_mtime_ns))
    checkout.write("offline")
    assert checkout.run()[0] == "slow"
    assert checkout.sim()[0] == "later"


def test_an_edit_during_a_build_is_built_next(checkout):
    checkout.write("held")
    checkout.run()
    checkout.compiling()
    checkout.write("src/fracas/rules.py", "later")
    checkout.run()
    checkout.let_go()
    until(lambda: len(list(checkout.root.glob("build/compiled/builds/*"))) == 2)
    assert checkout.run() == ("later", "")


def test_enter_or_ctrl_c_ends_the_wait_and_not_the_build(checkout):
    checkout.write("held")
    waiting = checkout.start("sim", "a")
    checkout.compiling()
    os.killpg(waiting.pid, signal.SIGINT)
    assert "Traceback" not in waiting.communicate(timeout=60)[1]
    assert waiting.returncode == 130
    keys, terminal = os.openpty()
    os.write(keys, b"\n")
    assert checkout.sim(streams={"stdin": terminal, "stderr": terminal})[0] == "slow"
    assert b"Press Enter" in os.read(keys, 1000)
    os.close(keys)
    os.close(terminal)
    checkout.let_go()
    assert (checkout.sim()[0], checkout.count("compile")) == ("first", 1)


def test_a_build_that_was_killed_is_not_run_but_made_again(checkout):
    checkout.write("held")
    checkout.run()
    for process in checkout.compiling():
        os.kill(process, signal.SIGKILL)
    assert checkout.run()[0] == "slow"
    checkout.let_go()
    assert checkout.sim()[0] == "first"
    assert not list(checkout.root.glob("build/compiled/draft-*"))


@pytest.mark.parametrize(
    ("trouble", "call", "said"),
    [("broken", "compile", "log.txt"), ("offline", "tools", "internet")],
)
def test_a_failure_is_tried_again_only_once_something_has_changed(checkout, trouble, call, said):
    checkout.write(trouble)
    for out, err in (checkout.sim(), checkout.sim()):
        assert (out, said in err, checkout.count(call)) == ("slow", True, 1)
    assert checkout.run(FRACAS_COMPILE="yes")[0] == ""
    checkout.write("cc", "#!/bin/sh\necho 2.0")
    checkout.sim()
    assert checkout.count(call) == 3
    (checkout.root / trouble).unlink()
    os.utime(checkout.root / "build/compiled/failure.txt", (0, 0))
    assert checkout.sim()[0] == "first"


def test_with_no_compiler_it_says_what_to_install_and_notices_when_that_is_done(checkout):
    out, err = checkout.sim(CC="./new-cc")
    assert (out, "slow build" in err, "install" in err) == ("slow", True, True)
    assert checkout.run("roll", "d20", CC="./new-cc")[1] == ""
    checkout.write("new-cc", "#!/bin/sh")
    assert checkout.sim(CC="./new-cc")[0] == "first"


def test_builds_that_nobody_has_started_for_a_day_are_cleared_away(checkout):
    for age, name in enumerate(("new", "recent", "today", "old")):
        checkout.write(f"build/compiled/builds/{name}/rules.py")
        os.utime(checkout.root / "build/compiled/builds" / name, (0, time.time() - age * 30_000))
    checkout.sim()
    left = {build.name for build in checkout.root.glob("build/compiled/builds/*")}
    assert left >= {"new", "recent", "today"} and "old" not in left
