"""Install Fracas in each way that a user might, away from the checkout, and use it.

    python scripts/installs.py [wheel] [archive] [git]

It needs the `release` extra, and takes about ten minutes. The git install is of what is committed.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
GAMES = list(PROJECT["entry-points"]["fracas.rulesets"])
#: A machine whose own encoding is ASCII.
NO_UTF8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def run(*command: object, cwd: Path, **env: object) -> str:
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in env.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if done.returncode:
        sys.exit(f"{command} failed:\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return done.stdout.decode(errors="replace")


def expect(what: str, holds: object) -> None:
    if not holds:
        sys.exit(f"Wrong: {what}")


def archive_in(folder: Path) -> Path:
    run(sys.executable, "-m", "build", "--sdist", "--outdir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.tar.gz"))


def from_wheel(folder: Path) -> str:
    """Built from the archive, so that it holds nothing that the archive lacks; by pipx."""
    pip = (sys.executable, "-m", "pip")
    run(*pip, "wheel", "--no-deps", archive_in(folder), cwd=folder, FRACAS_COMPILE="yes")
    places = {"PIPX_HOME": folder / "pipx", "PIPX_BIN_DIR": folder / "bin"}
    run(sys.executable, "-m", "pipx", "install", next(folder.glob("*.whl")), cwd=folder, **places)
    return "compiled"


def from_archive(folder: Path) -> str:
    """By pip, with nothing on the path, and so no compiler."""
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    python = shutil.which("python", path=scripts_in(folder))
    run(python, "-m", "pip", "install", archive_in(folder), cwd=folder, PATH="", CC="no-compiler")
    return "pure Python"


def from_git(folder: Path) -> str:
    """By uv."""
    places = {"UV_TOOL_DIR": folder / "tools", "UV_TOOL_BIN_DIR": folder / "bin"}
    install = (sys.executable, "-m", "uv", "tool", "install", "--python", sys.executable)
    run(*install, f"git+{ROOT.as_uri()}", cwd=folder, **places)
    return "compiled"


def scripts_in(folder: Path) -> str:
    return os.pathsep.join(str(folder / name) for name in ("bin", "Scripts"))


def use_terminal(program: str, desk: Path, env: dict[str, str]) -> None:
    def fracas(*args: str) -> str:
        return run(program, *args, cwd=desk, **env)

    listed = fracas("examples")
    for example in (ROOT / "src").rglob("examples/*.yaml"):
        expect(f"the example {example.stem} is listed", example.stem in listed)
        fracas("check", f"example:{example.stem}")
    for game in GAMES:
        expect(f"{game} has its bestiary", "boss" in fracas("bestiary", game))
        fracas("new", game)
        file = desk / f"{game}.yaml"
        text = re.sub(r"(?m)^title:.*", "title: Žižka 戦い", file.read_text(encoding="utf-8"))
        file.write_text(text, encoding="utf-8")
        fracas("play", file.name, "--auto", "--seed", "1", "--name", game)
        expect("the export keeps every letter", "Žižka 戦い" in fracas("export", game))
        result = json.loads(fracas("sim", file.name, "-n", "40", "--jobs", "2", "--json"))
        expect(f"40 fights of {game} are simulated", result["fights"] == 40)
    saved = json.loads(fracas("fights", "--json"))
    expect("each fight was played out", all(fight["over"] for fight in saved))
    fracas("sim", f"{GAMES[0]}.yaml", "-n", "10", "--html", "report.html")
    fracas("build", f"{GAMES[0]}.yaml", "--win", "80%", "-n", "20", "--out", "built.yaml")
    fracas("check", "built.yaml")


def use_table(program: str, desk: Path, env: dict[str, str]) -> None:
    command = [program, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, cwd=desk, env=os.environ | env, stdout=subprocess.PIPE
    ) as server:
        try:
            assert server.stdout
            site, token = server.stdout.readline().decode().split()[-1].split("/t/")

            def get(path: str) -> bytes:
                request = Request(site + path, headers={"Authorization": f"Bearer {token}"})
                with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
                    return reply.read()

            expect("the page is served", b"<script" in get(f"/t/{token}"))
            static = ROOT / "src/fracas/web/static"
            for file in {*static.glob("*.*"), *static.rglob("*.js")}:
                name = file.relative_to(static).as_posix()
                expect(f"{name} is served", get(f"/static/{name}") == file.read_bytes())
            expect(
                "the saved fights are there", len(json.loads(get("/api/v1/fights"))) == len(GAMES)
            )
            example = next((ROOT / "src").rglob("examples/*.yaml")).stem
            run(program, "play", f"example:{example}", cwd=desk, **env)
            forecast = json.loads(get(f"/api/v1/fights/{len(GAMES) + 1}/forecast?fights=20"))
            expect("its workers forecast a fight", forecast["fights"] == 20)
        finally:
            server.terminate()


WAYS = {"wheel": from_wheel, "archive": from_archive, "git": from_git}


def main() -> None:
    if not set(sys.argv[1:]) <= set(WAYS):
        sys.exit(__doc__)
    for way in sys.argv[1:] or WAYS:
        with tempfile.TemporaryDirectory() as name:
            folder, desk = Path(name), Path(name, "a desk")
            build = WAYS[way](folder)
            desk.mkdir()
            program = shutil.which("fracas", path=scripts_in(folder)) or "no fracas was installed"
            env = NO_UTF8 | {"FRACAS_HOME": str(folder / "home")}
            version = run(program, "--version", cwd=desk, **env).strip()
            expect(f"{version} is {build}", build in version)
            use_terminal(program, desk, env)
            use_table(program, desk, env)
            print(f"{way}: {version} plays, simulates, builds and serves.", flush=True)


if __name__ == "__main__":
    main()
