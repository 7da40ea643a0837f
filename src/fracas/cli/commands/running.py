"""Around a long run: its progress bar, Ctrl-C, and where its result goes."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TimeRemainingColumn

from fracas.api.build import slowness
from fracas.api.files import is_roster
from fracas.api.reports import Reported, report
from fracas.cli.commands.targets import Target
from fracas.cli.show import results
from fracas.cli.show.output import say
from fracas.errors import MalformedError
from fracas.text import listed


def _is_for_other_files(file: Path, format: str) -> bool:
    """Such a name is more likely a second argument, by a slip, than a report's."""
    ending = file.suffix.lower()
    if format == "markdown" and ending in (".md", ".markdown"):
        return False
    other_roster = is_roster(file) and ending not in (".csv", ".tsv")
    return other_roster or ending in (".yaml", ".yml", ".json", ".md")


@contextmanager
def watched(unit: str = "fights") -> Iterator[dict[str, Any]]:
    """The `progress` and `stop` of a run. One Ctrl-C stops it with what it has; two give up."""
    stop, console = threading.Event(), Console(stderr=True)
    # Drawn only when told to: a thread of its own would be copied into forked workers.
    bar = Progress(
        BarColumn(),
        "{task.description}",
        TimeRemainingColumn(),
        "Ctrl-C stops early",
        console=console,
        transient=True,
        auto_refresh=False,
        disable=not sys.stderr.isatty(),
    )
    task = bar.add_task("", total=None)
    if not bar.disable and slowness() and "FRACAS_SLOW_BUILD" not in os.environ:
        say(slowness(), "dim", error=True)  # `scripts/run` has said so already.

    def progress(played: int, planned: int | None) -> None:
        doing = f"{played:,} {unit}" if played else "Trying out plans"
        bar.update(task, description=doing, completed=played, total=planned, refresh=True)

    def interrupted(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, interrupted) if main else None
    try:
        # Some versions of Rich print an empty line as a bar that is turned off ends.
        with nullcontext() if bar.disable else bar:
            yield {"progress": progress, "stop": stop}
    finally:
        if before is not None:
            signal.signal(signal.SIGINT, before)


class Outputs:
    """Made before the run, so that a bad path does not cost the user the wait."""

    def __init__(
        self,
        as_json: bool,
        csv: str | None,
        html: str | None,
        force: bool,
        markdown: str | None = None,
    ) -> None:
        wanted = {"json": "-" if as_json else None, "csv": csv, "html": html, "markdown": markdown}
        files = {format: file for format, file in wanted.items() if file is not None}
        if len(set(map(os.path.realpath, files.values()))) < len(files):
            raise MalformedError(
                f"Two of {listed(f'--{format}' for format in files)} would go to the same place."
            )
        for format, file in files.items():
            if _is_for_other_files(Path(file), format) or file.startswith("--"):
                ending = "md" if format == "markdown" else format
                raise MalformedError(
                    f"--{format} takes the file to write, as report.{ending}, or - to print it."
                )
        #: The format that is printed in place of words, if any is.
        self.printed = next((format for format, file in files.items() if file == "-"), None)
        self.targets = {
            format: Target(Path(file), force=force) for format, file in files.items() if file != "-"
        }

    def give(
        self,
        result: Reported,
        logs: Mapping[str, Iterable[str]] | None = None,
        show: Callable[[Any], None] = results.show,
    ) -> None:
        """`show` prints it in words. Files come first: printing ends once nobody reads it."""
        try:
            for format, target in self.targets.items():
                text = report(result, format, logs=logs)
                # Without the mark, Excel reads other letters than ASCII in the local code page.
                target.write("\ufeff" * (format == "csv" and not text.isascii()) + text)
        finally:
            if self.printed:
                Target(None, force=False).write(report(result, self.printed, logs=logs))
            else:
                show(result)
        for target in self.targets.values():
            say(f"Wrote {target.file}.", error=True)
