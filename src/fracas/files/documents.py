"""A YAML or JSON file as plain data, with the line of every part.

Every scalar stays text until a model says what it is, so `No`, `1:30` and `007` can be names.
"""

import codecs
import re
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from fracas.engine.models import Path, field_name
from fracas.errors import EncounterError, Problem
from fracas.text import quote, tidy

MAX_BYTES = 1_000_000
#: Counted after aliases are expanded.
MAX_PARTS = 200_000
MAX_DEPTH = 30

_FENCED = re.compile(r"(?ims)^```(?:ya?ml|json)? *\n(.*?)^```")
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _normal(path: Path) -> Path:
    return tuple(part if isinstance(part, int) else field_name(part) for part in path)


@dataclass
class Document:
    name: str
    data: Any = None
    lines: dict[Path, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def has(self, path: Path) -> bool:
        return _normal(path) in self.lines

    def problem(self, path: Path, message: str) -> Problem:
        """A problem at `path`, or at the nearest part above it that the file has."""
        whole = path = _normal(path)
        while path and path not in self.lines:
            path = path[:-1]
        return Problem(message, self.name, self.lines.get(path, 1), whole)


def read_document(file: Traversable, name: str) -> Document:
    return parse_document(read_text(file, name), name)


def read_text(file: Traversable, name: str) -> str:
    try:
        with file.open("rb") as stream:
            raw = stream.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise EncounterError([Problem(f"Cannot read it: {cause}.", name)]) from None
    if len(raw) > MAX_BYTES:
        raise EncounterError([Problem(f"A file has at most {MAX_BYTES:,} bytes.", name)])
    return decode(raw, name)


def decode(raw: bytes, name: str) -> str:
    marked = [encoding for bom, encoding in _BOMS if raw.startswith(bom)]
    if not marked and b"\0" in raw[:2]:
        marked = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    for encoding in marked or ["utf-8-sig", "cp1252"]:
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise EncounterError([Problem("This is not text that can be read. Save it as UTF-8.", name)])


def parse_document(text: str, name: str) -> Document:
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").replace("\u202f", " ")
    if fenced := _FENCED.search(text):
        text = (
            "\n" * text.count("\n", 0, fenced.start(1)) + fenced[1]
        )  # The lines keep their numbers.
    if text.lstrip().startswith("{"):
        text = text.replace("\t", " ")  # JSON may be indented with tabs.
    document = Document(name)
    try:
        root = YAML(typ="safe", pure=True).compose(text)
        document.data = None if root is None else _Reader(document).plain(root, ())
    except MarkedYAMLError as error:
        raise EncounterError([_syntax_problem(error, text, name)]) from None
    except RecursionError:
        raise EncounterError([Problem("It is nested too deeply.", name)]) from None
    except (YAMLError, ValueError, AssertionError) as error:
        at = getattr(error, "position", None)
        line = None if at is None else text.count("\n", 0, at) + 1
        cause = str(error).partition("\n")[0]
        raise EncounterError([Problem(f"This is not YAML: {cause}.", name, line)]) from None
    return document


def _syntax_problem(error: MarkedYAMLError, text: str, name: str) -> Problem:
    mark, context = error.problem_mark or error.context_mark, str(error.context or "")
    line = mark.line + 1 if mark else 1
    source = ["", *text.split("\n"), ""][line]
    if "\t" in source:
        mend = "There is a tab here. Indent with spaces."
    elif ("flow" in context or "quoted" in context) and error.context_mark:
        line = error.context_mark.line + 1
        mend = "A bracket or a quote that opens here is not closed, or a comma is missing after it."
    elif "mapping values" in str(error.problem):
        mend = "Check the indentation of this line, and put quotes round any text with a colon."
    elif "simple key" in context and error.context_mark:
        line = error.context_mark.line + 1
        mend = "Write `key: value`, with a space after the colon."
    else:
        mend = "Check that it lines up with the lines above, and put quotes round odd names."
    return Problem(f"This is not YAML ({error.problem}). {mend}", name, line)


class _Reader:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.parts = 0

    def plain(self, node: Node, path: Path) -> Any:
        document, line = self.document, node.start_mark.line + 1
        document.lines.setdefault(_normal(path), line)
        self.parts += 1
        if self.parts > MAX_PARTS or len(path) > MAX_DEPTH:
            message = "It is too large or too deeply nested, once its aliases are expanded."
            raise EncounterError([Problem(message, document.name, line)])
        if not str(node.tag).startswith("tag:yaml.org,2002:"):
            message = f"{quote(node.tag)} starts with !, so it needs quotes."
            document.problems.append(Problem(message, document.name, line))
        if isinstance(node, SequenceNode):
            return [self.plain(item, (*path, index)) for index, item in enumerate(node.value)]
        if isinstance(node, MappingNode):
            return self.mapping(node, path)
        if str(node.tag).endswith(":null") and path[-1:] != ("name",):
            return None
        # JSON writes characters beyond the first plane as two escapes.
        text = tidy(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return text[1:-1] if re.fullmatch(r"“[^“”]*”|‘[^‘’]*’", text) else text

    def mapping(self, node: MappingNode, path: Path) -> dict[str, Any]:
        document = self.document
        own: dict[str, Any] = {}
        first: dict[str, int] = {}
        merges: list[Node] = []
        for key_node, value_node in node.value:
            line = key_node.start_mark.line + 1
            key = tidy(key_node.value) if isinstance(key_node.value, str) else ""
            if key == "<<":
                merges += value_node.value if isinstance(value_node, SequenceNode) else [value_node]
            elif not key:
                document.problems.append(Problem("A key is missing here.", document.name, line))
            elif field_name(key) in first:
                message = f"{quote(key)} is given twice; first on line {first[field_name(key)]}."
                document.problems.append(Problem(message, document.name, line))
            else:
                first[field_name(key)] = document.lines[_normal((*path, key))] = line
                own[key] = self.plain(value_node, (*path, key))
        for merge in merges:
            inherited = self.plain(merge, path)
            if not isinstance(inherited, dict):
                document.problems.append(document.problem(path, "`<<` takes `key: value` pairs."))
                continue
            own = {k: v for k, v in inherited.items() if field_name(k) not in first} | own
            first |= dict.fromkeys(map(field_name, inherited), 0)
        return own
