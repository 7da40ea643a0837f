"""Compiles the engine, the rules and the simulator with mypyc, where that can be done.

An editable install, a machine on which compiling fails, and FRACAS_COMPILE=no all get the same
source uncompiled. With FRACAS_COMPILE=yes, a failure to compile is an error.
"""

import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext

WANTED = os.environ.get("FRACAS_COMPILE", "")
#: CI takes 0, which compiles sooner.
LEVEL = os.environ.get("MYPYC_OPT_LEVEL", "2")
SOURCE = Path("src", "fracas")
COMPILED = (
    "dice/rolls.py",
    "dice/streams.py",
    "engine/*.py",
    "rulesets/*/*.py",
    "analysis/best.py",
    "analysis/exact.py",
    "analysis/minimax.py",
    "analysis/position.py",
    "analysis/sampled.py",
    "analysis/stalemate.py",
    "analysis/simulation/arena.py",
    "analysis/simulation/paired.py",
    "analysis/tactics/*.py",
)
# Pydantic cannot validate a compiled class.
MODELS = ("catalog", "condition_keys", "sheet")
# What other packages extend. The methods of a compiled game would refuse a subclass as `self`.
EXTENDED = ("game", "own", "ruleset")
# What runs only once for a file or a line.
COLD = (
    "__init__",
    "assigning",
    "checking",
    "fixed",
    "cunning",
    "orders",
    "pickers",
    "portfolio",
    "rating",
    "setup",
    "strings",
    "styles",
    "suggesting",
)


def give_up(error: BaseException) -> None:
    if WANTED == "yes":
        raise error
    print(f"Fracas could not be compiled, and will run as pure Python: {error}", file=sys.stderr)


def try_compiler() -> None:
    """Raise if there is none, before the minute that it takes to turn the modules into C."""
    from distutils.ccompiler import new_compiler
    from distutils.sysconfig import customize_compiler, get_python_inc

    compiler = new_compiler()
    customize_compiler(compiler)
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\n", encoding="ascii")
        compiler.compile([str(probe)], output_dir=folder, include_dirs=[get_python_inc()])


def extensions() -> list:
    if WANTED == "no" or "bdist_wheel" not in sys.argv:
        return []
    files = [file for pattern in COMPILED for file in sorted(SOURCE.glob(pattern))]
    modules = [str(file) for file in files if file.stem not in MODELS + EXTENDED + COLD]
    # Only pydantic is installed while building, and the compiled modules need no more.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    try:
        try_compiler()
        from mypyc.build import mypycify

        return mypycify(
            [*flags, *modules],
            opt_level=LEVEL,
            debug_level="0",
            multi_file=True,
            group_name="fracas",
        )
    except (Exception, SystemExit) as error:
        give_up(error)
        return []


class AllOrNothing(build_ext):
    """The modules call into one library, so some of them compiled would be none of them working."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []
            give_up(error)

    def build_extensions(self) -> None:
        compile_all = self.compiler.compile
        if self.compiler.compiler_type != "msvc":
            # Fused multiply-adds round otherwise than Python, and could change what a seed gives.
            self.extensions[0].extra_compile_args.append("-ffp-contract=off")

        def compile_each(sources: list[str], **options: object) -> list[str]:
            """setuptools takes one extension's files one at a time, which is minutes here."""
            first = compile_all(sources[-1:], **options)  # MSVC sets itself up on its first.
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                rest = pool.map(lambda source: compile_all([source], **options), sources[:-1])
                return [*first, *(built for some in rest for built in some)]

        self.compiler.compile = compile_each
        first, *others = self.extensions
        self.build_extension(first)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(self.build_extension, others))


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
