"""Compiles the engine, the rules and the simulator with mypyc, where that can be done.

An editable install, a machine with no C compiler, and FRACAS_COMPILE=no all get the same source
uncompiled. FRACAS_COMPILE=yes makes a failure to compile an error.
"""

import os
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext

WANTED = os.environ.get("FRACAS_COMPILE", "")
SOURCE = Path("src", "fracas")
FOLDERS = ("engine", "rulesets/*", "analysis/tactics")
FILES = ("dice/rolls", "analysis/exact", "analysis/sampled")
FILES += ("analysis/stalemate", "analysis/simulation/arena")
#: Pydantic cannot validate a compiled class, and the rest runs once for each file that is read.
PLAIN = ("__init__", "catalog", "checking", "members", "models", "own", "ruleset", "setup")
PLAIN += ("assigning", "sheet", "strings", "styles")


def modules() -> list[str]:
    found = [file for folder in FOLDERS for file in sorted(SOURCE.glob(f"{folder}/*.py"))]
    named = [SOURCE / f"{name}.py" for name in FILES]
    return [str(file) for file in (*found, *named) if file.stem not in PLAIN and file.exists()]


def has_compiler() -> bool:
    """Try the real thing: a compiler may be there without Python's headers."""
    from tempfile import TemporaryDirectory

    from setuptools import Extension

    with TemporaryDirectory() as folder:
        trial = Path(folder, "trial.c")
        trial.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_trial(void) { return 0; }\n")
        command = build_ext(Distribution({"ext_modules": [Extension("trial", [str(trial)])]}))
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except Exception:
            return False
    return True


def extensions() -> list:
    if WANTED == "no" or "bdist_wheel" not in sys.argv:
        return []
    if WANTED != "yes" and not (sys.implementation.name == "cpython" and has_compiler()):
        print("There is no working C compiler, so Fracas will run uncompiled.", file=sys.stderr)
        return []
    from mypyc.build import mypycify

    # Only pydantic is installed while building, and the compiled modules need no more.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    return mypycify([*flags, *modules()], opt_level="2", debug_level="0", group_name="fracas")


setup(ext_modules=extensions())
