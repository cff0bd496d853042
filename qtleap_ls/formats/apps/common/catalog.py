"""The base of the formats that are trees of keys: reading a file, and writing its translation."""

import re
from abc import ABC, abstractmethod
from functools import partial
from typing import ClassVar, Self

from ....core.document import Languages
from ....core.errors import InputError
from ....core.files import BOM, StrPath, display_name, read_blocks
from ...declared import decode_declared, whose_language
from ...documents import File
from .history import History
from .merge import Merge
from .messages import Keyed, Message, fill, segments_of
from .nodes import Node, assign_keys, number_lines

_CONFLICT = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)
# A note that says so of the whole message, and not of a word in it.
LOCKED = re.compile(
    r"^(?:do not|don't) (?:translate|locali[sz]e)(?: this(?: string)?)?[.!]?$|\{Locked\}",
    re.IGNORECASE | re.MULTILINE,
)


class TextFile:
    """A file's text with no BOM and with LF line endings, and the way back to its bytes."""

    encoding = "UTF-8"
    unencodable = "backslashreplace"  # how to write a character that the encoding lacks

    def __init__(self, path: StrPath) -> None:
        self.name = display_name(path)
        text, self.encoding = self.decode(b"".join(read_blocks(path)))
        self._bom = BOM if text.startswith(BOM) else ""
        endings = set(re.findall(r"\r\n?|\n", text)) if "\r" in text else set()
        self._newline = endings.pop() if len(endings) == 1 else "\n"
        self.text = text.removeprefix(BOM).replace(self._newline, "\n")
        if mark := _CONFLICT.search(self.text):
            raise self.error(mark.start(), "it has git's conflict marks; resolve the conflict")
        if (at := self.text.find("\0")) >= 0:
            raise self.error(at, "this is binary, or UTF-16 with no BOM; save it as UTF-8 text")

    def decode(self, data: bytes) -> tuple[str, str]:
        return decode_declared(data, self.encoding, self.name)

    def encode(self, text: str) -> bytes:
        text = self._bom + text.replace("\n", self._newline)
        return text.encode(self.encoding, self.unencodable)

    def error(self, offset: int, message: str) -> InputError:
        return InputError.at(self.name, self.text.count("\n", 0, offset) + 1, message)


class Catalog(TextFile, ABC):
    """One file as a tree. A format says how to `scan` it, and how to `spell` a value in it.

    `expected` is the language to read, if it has several. `language` is the one that it declares.
    """

    markers: ClassVar[str] = ""  # of accelerators
    has_sources: ClassVar[bool] = False  # beside its translations

    def __init__(self, path: StrPath, expected: str) -> None:
        super().__init__(path)
        self.expected, self.language = expected, ""
        self.root = self.scan()
        number_lines(self.root)

    @abstractmethod
    def scan(self) -> Node: ...

    @abstractmethod
    def spell(self, node: Node, value: str) -> str:
        """The `raw` for a value. The node's own shows how the source spells its value."""

    def prepare(self, languages: Languages) -> None:
        """Make a source the template of its translation, as with the target's plural forms."""

    def set_language(self, language: str) -> None:
        """Name the language, where the format has a place for that."""

    def finish(self, source: Self, filled: dict[Node, bool]) -> None:
        """Make the file whole. `filled` has the new translations, with whether each is final."""

    @classmethod
    def read(cls, path: StrPath, languages: Languages) -> File:
        source = cls(path, languages.source)
        declared = source.language
        source.prepare(languages)
        source.set_language(languages.target)
        assign_keys(source.root)
        if whose_language(declared, languages.target, languages.source) in ("source", "other"):
            fix = f"it is in {declared}, not {languages.source}; correct -s, or give another file"
            return source.file(languages, refusal=InputError.at(source.name, None, fix))
        return source.file(languages)

    def with_output(self, languages: Languages, path: StrPath, history: History) -> File:
        output = type(self)(path, languages.target)
        whose = whose_language(output.language, *languages)
        if whose == "other":
            fix = f"it is in {output.language}, not {languages.target}; write to another file"
            raise InputError.at(output.name, None, fix)
        if not output.root.children and not any(map(str.isalpha, output.text)):
            return self.file(languages)
        assign_keys(output.root)
        if whose == "source":
            output.set_language(languages.target)
        return self.file(languages, output, history)

    def file(
        self,
        languages: Languages,
        output: Self | None = None,
        history: History | None = None,
        refusal: InputError | None = None,
    ) -> File:
        """This source, to be written as a patch of an earlier `output` or else whole."""
        merge = Merge(self.root, output.root, history or {}) if output else None
        written, filled = output or self, dict[Node, bool]()

        def put(node: Node, raw: str, value: str, is_final: bool) -> None:
            node.raw, filled[node] = raw, is_final
            # The lines of a value that was moved to the output may have been indented.
            if value != node.value or (output and "\n" in raw):
                node.raw = written.spell(node, value)

        messages = []
        for leaf in self.root.leaves():
            syntax = leaf.syntax if leaf.is_text and not LOCKED.search(leaf.note) else None
            message = Message(leaf.key, leaf.source, syntax, leaf.line, leaf.note, leaf.form)
            new = merge.added.get(leaf) if merge else leaf
            old = merge.kept.get(leaf) if merge else None
            if old := old or (leaf if self.has_sources and leaf.value else None):
                message.translation, message.translation_line = old.value, old.line
                message.is_draft = old.is_draft or not old.syntax
                message.is_approved = self.has_sources and not old.is_draft
            elif new:
                message.put = partial(put, new, new.raw)
            message.context = leaf.context
            messages.append(message)
        segments = segments_of(messages, self.markers, history or {})

        def render() -> bytes:
            fill(messages, segments, languages.target)
            written.finish(self, filled)
            return written.encode(written.root.write())

        dropped = merge.dropped if merge else {}
        with_output = partial(self.with_output, languages)
        keyed = Keyed(messages, with_output, dropped, 2 if self.has_sources else 1)
        return File(segments, render, refusal=refusal, keyed=keyed)
