"""YAML as a tree that knows where each part is written. Parsing stops once past a limit."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from ruamel.yaml import YAML, events
from ruamel.yaml.composer import ComposerError
from ruamel.yaml.error import YAMLError

from fracas.files.decoding import refusal
from fracas.files.syntax import slip_in

#: Both are counted after aliases are expanded.
MAX_PARTS = 200_000
MAX_DEPTH = 30
#: In one list, or under one key. It is more than the most sheets that a file may hold.
MAX_ITEMS = 6000

Kind = Literal["scalar", "list", "mapping"]
_KINDS: dict[type, Kind] = {
    events.ScalarEvent: "scalar",
    events.SequenceStartEvent: "list",
    events.MappingStartEvent: "mapping",
}
#: What the two parsers read differently: a tab, and an anchor such as `&orc:boss`.
_FOR_PYTHON = re.compile(r"\t|&[\w-]+[:?%@`]")
_UNREADABLE = (YAMLError, ValueError, OverflowError, AssertionError)


@dataclass(slots=True)
class Node:
    kind: Kind
    #: A scalar's text.
    value: str
    #: A list's items, or a mapping's keys and values by turns.
    inner: list["Node"]
    #: A scalar's quote, `|` or `>`; `[` for what stands in brackets of either kind.
    style: str
    anchor: str | None
    tag: str | None
    #: Where it starts and ends in the text, and on which lines, counted from 1.
    start: int
    end: int
    line: int
    last_line: int
    #: Its size, with aliases expanded.
    parts: int
    levels: int = 0
    #: If an alias stands for it here, where that starts and ends.
    alias: tuple[int, int] | None = None

    @property
    def span(self) -> tuple[int, int]:
        return self.alias or (self.start, self.end)

    @property
    def pairs(self) -> Iterator[tuple["Node", "Node"]]:
        return zip(self.inner[::2], self.inner[1::2], strict=True)

    @property
    def is_null(self) -> bool:
        if self.tag not in (None, "!"):
            return self.tag == "tag:yaml.org,2002:null"
        plain = self.kind == "scalar" and not self.style
        return plain and self.value in ("", "~", "null", "Null", "NULL")


def parse_nodes(text: str, name: str) -> Node | None:
    # The parser in C is much quicker. The one in Python reads more of YAML 1.2, such as
    # `[1:30]`, and says more of a mistake.
    if not _FOR_PYTHON.search(text):
        with suppress(*_UNREADABLE):
            return _composed(YAML(typ="safe").parse(text), name)
    try:
        return _composed(YAML(typ="safe", pure=True).parse(text), name)
    except _UNREADABLE as error:
        line, cause = slip_in(text, error)
        raise refusal(cause, name, line) from None


def _composed(stream: Iterable[Any], name: str) -> Node | None:
    root, parts = None, 0
    unfinished: list[Node] = []
    anchors: dict[str, Node] = {}
    for event in stream:
        if type(event) in _KINDS or isinstance(event, events.AliasEvent):
            node = _node(event, anchors)
            parts += node.parts
            if fault := _past_limit(node, parts, unfinished):
                raise refusal(f"It is too large: {fault}.", name, event.start_mark.line + 1)
            if node.kind != "scalar" and not node.alias:
                unfinished.append(node)
                continue
        elif isinstance(event, events.CollectionEndEvent):
            node = unfinished.pop()
            node.end = event.end_mark.index if node.style else node.inner[-1].span[1]
        elif isinstance(event, events.DocumentStartEvent) and root:
            raise ComposerError(
                "a single document", None, "found a second document", event.start_mark
            )
        else:
            continue
        if node.anchor and not node.alias:
            anchors[node.anchor] = node  # One that is used again names the later part from here on.
        if unfinished:
            outer = unfinished[-1]
            outer.inner.append(node)
            outer.parts += node.parts
            outer.levels = max(outer.levels, node.levels + 1)
        else:
            root = node
    return root


def _node(event: Any, anchors: dict[str, Node]) -> Node:
    start, end = event.start_mark, event.end_mark
    if isinstance(event, events.AliasEvent):
        if event.anchor not in anchors:
            raise ComposerError(None, None, f"found undefined alias {event.anchor!r}", start)
        return replace(anchors[event.anchor], alias=(start.index, end.index))
    kind = _KINDS[type(event)]
    value = event.value if kind == "scalar" else ""
    style = (event.style or "") if kind == "scalar" else "[" * bool(event.flow_style)
    where = start.index, end.index, start.line + 1, end.line + 1
    # Long text weighs as many parts, since each use of it is read again.
    return Node(kind, value, [], style, event.anchor, event.tag, *where, 1 + len(value) // 50)


def _past_limit(node: Node, parts: int, unfinished: list[Node]) -> str:
    if parts > MAX_PARTS:
        return f"it has over {MAX_PARTS:,} parts, once any aliases are expanded"
    if len(unfinished) + node.levels > MAX_DEPTH:
        return f"it has over {MAX_DEPTH} levels, once any aliases are expanded"
    outer = unfinished[-1] if unfinished else node
    if len(outer.inner) >= MAX_ITEMS * (1 + (outer.kind == "mapping")) and outer is not node:
        return f"over {MAX_ITEMS:,} items or keys stand side by side"
    return ""
