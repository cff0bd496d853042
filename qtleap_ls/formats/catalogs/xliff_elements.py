"""An XLIFF file's elements with their offsets, and what their attributes say of a target."""

import re
from dataclasses import dataclass
from typing import NamedTuple, cast

from lxml.etree import _Element as Element

from ...core.document import State
from ...core.errors import InputError
from ...core.files import StrPath, display_name, read_blocks
from ..declared import decode_declared
from ..markup.tags import MARKUP
from ..markup.xml import parse_xml

_MARKUP = re.compile(
    rf"""{MARKUP} | <\?.*?\?> | <!(?:[^"'>\[]++|"[^"]*+"|'[^']*+')*+""", re.VERBOSE | re.DOTALL
)
_FINISHED = ("final", "signed-off", "reviewed")
_UNTRANSLATED = ("new", "needs-translation", "initial")
_UNSURE = re.compile("new|initial|needs-|mt-|fuzzy-|leveraged-mt|.*machine-translation")
_UNCONFIRMED = re.compile("NotStarted|PreTranslated|Partially|MachineTranslated|Draft|Rejected")


@dataclass(slots=True)
class _Offsets:
    """The offsets of an element's two tags. An empty element's end tag has no length."""

    start: int
    content_start: int
    content_end: int
    end: int


class Xliff(NamedTuple):
    name: str
    text: str
    encoding: str
    root: Element
    offsets: dict[Element, _Offsets]

    @property
    def is_version_2(self) -> bool:
        return self.root.get("version", "").startswith("2") or ":document:2" in self.root.tag


def read_xliff(path: StrPath) -> Xliff:
    data = b"".join(read_blocks(path))
    name, root = display_name(path), parse_xml(path, data)
    if name_of(root) != "xliff":
        cause = f"this is not XLIFF, since its root is <{name_of(root)}>; give the right --format"
        raise InputError.at(name, line_of(root), cause)
    text, encoding = decode_declared(data, root.getroottree().docinfo.encoding or "UTF-8", name)
    try:
        offsets = dict(zip(root.iter(), _find_offsets(text), strict=True))
    except ValueError as error:
        cause = "an entity holds elements; expand it with xmllint --noent"
        raise InputError.at(name, None, cause) from error
    return Xliff(name, text, encoding, root, offsets)


def _state(holder: Element, target: Element | None) -> str | None:
    return holder.get("state") or (None if target is None else target.get("state"))


def is_finished(holder: Element, target: Element | None) -> bool:
    return holder.get("approved") == "yes" or _state(holder, target) in _FINISHED


def is_locked(unit: Element) -> bool:
    """Vendors say it each in their own namespace: `mq:locked="locked"`, `m:locked="true"`."""
    return _own(unit, "locked") in ("locked", "true", "yes", "1")


def locked_sentences(unit: Element) -> set[str | None]:
    """Trados locks single sentences, in a list beside them."""
    return {one.get("id") for one in unit.iterfind("{*}seg-defs/{*}seg") if is_locked(one)}


def _own(element: Element, name: str) -> str:
    """The value of an attribute, in whichever namespace."""
    return next((str(v) for k, v in element.items() if str(k).rpartition("}")[2] == name), "")


def _is_vendors_draft(unit: Element) -> bool:
    """As Phrase, memoQ and Trados mark what no one has confirmed."""
    sentences = (one.get("conf", "") for one in unit.iterfind("{*}seg-defs/{*}seg"))
    said = _own(unit, "status"), *sentences
    return _own(unit, "confirmed") == "0" or any(map(_UNCONFIRMED.match, said))


def review_state(holder: Element, target: Element) -> State:
    """A target is a person's, unless its attributes say that it needs work or is a machine's."""
    said = _state(holder, target), holder.get("subState"), target.get("state-qualifier")
    is_unsure = any(_UNSURE.match(value) for value in said if value) or _is_vendors_draft(holder)
    return "draft" if is_unsure and not is_finished(holder, target) else "final"


def lacks_translation(holder: Element, source: Element, target: Element) -> bool:
    # Some tools prepare an empty target with the marks of its sentences.
    is_empty = not words_of(target) and all(name_of(child) == "mrk" for child in target)
    return is_empty or (
        _state(holder, target) in _UNTRANSLATED and words_of(target) == words_of(source)
    )


def words_of(element: Element) -> list[str]:
    return "".join(map(str, element.itertext())).split()


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def line_of(element: Element) -> int:
    return cast(int, element.sourceline)


def _find_offsets(text: str) -> list[_Offsets]:
    """Where each element of a well-formed file is, in document order."""
    offsets: list[_Offsets] = []
    unclosed: list[_Offsets] = []
    for tag in _MARKUP.finditer(text):
        if tag["slash"]:
            place = unclosed.pop()
            place.content_end, place.end = tag.span()
        elif tag["name"]:
            offsets.append(_Offsets(tag.start(), tag.end(), tag.end(), tag.end()))
            if not tag[0].endswith("/>"):
                unclosed.append(offsets[-1])
    return offsets
