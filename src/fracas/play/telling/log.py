"""The log as one audience gets it."""

from collections.abc import Iterable
from dataclasses import dataclass

from fracas.play.telling.narration import Line


@dataclass(frozen=True)
class LogLine:
    #: The name of the event, such as `Rolled` or `Hurt`.
    kind: str
    text: str


def told(lines: Iterable[Line], players: bool) -> list[LogLine]:
    worded = (LogLine(line.kind, line.public if players else line.text) for line in lines)
    return [line for line in worded if line.text]
