"""Merging an XLIFF file with its new template. A unit whose source is unchanged stays whole."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from html import escape

from lxml.etree import _Element as Element

from ...core.errors import InputError
from ...core.files import BOM, StrPath
from ...core.text import apply_edits
from ..markup.tags import find_attributes, set_attributes
from .xliff_elements import Xliff, lacks_translation, line_of, name_of, read_xliff, review_state

Edit = tuple[int, int, str]


def merge(template: StrPath, existing: StrPath, outdated: Mapping[int, bool]) -> bytes:
    new, old = read_xliff(template), read_xliff(existing)
    if new.is_version_2 != old.is_version_2:
        cause = f"this is another version of XLIFF than {new.name}; convert it, or give another -o"
        raise InputError.at(old.name, None, cause)
    # With one <file> on each side, its name may have changed.
    by_file = any(len(xliff.root.findall("{*}file")) > 1 for xliff in (new, old))
    new_keys, old_keys = ([_key(unit, by_file) for unit in _units(xliff)] for xliff in (new, old))
    earlier: dict[tuple[str, ...], deque[Element]] = defaultdict(deque)
    for key, unit in zip(old_keys, _units(old), strict=True):
        earlier[key].append(unit)

    def merged(unit: Element, key: tuple[str, ...]) -> str:
        found = earlier[key].popleft() if earlier[key] else None
        if found is None or _source(found) != _source(unit) or _rank(found) < _rank(unit):
            return _text(new, unit)
        lines = map(line_of, found.iter("{*}source", "{*}seg-source", "{*}mrk"))
        text = _text(old, found, with_targets=not any(map(outdated.get, lines)))
        if found.get("id") == unit.get("id"):
            return text
        tag = _start_tag(old, found)[2]
        return set_attributes(tag, {"id": escape(unit.get("id", ""))}) + text.removeprefix(tag)

    units = list(map(merged, _units(new), new_keys))
    frame = old if new_keys == old_keys else new
    edits = [] if frame is old else list(_old_headers(new, old, by_file))
    for unit, text in zip(_units(frame), units, strict=True):
        edits.append((frame.offsets[unit].start, frame.offsets[unit].end, text))
    edits.append(_root_tag(frame, new, old))
    text = apply_edits(frame.text, sorted(edits)).removeprefix(BOM)
    newline = "\r\n" if "\r\n" in old.text else "\n"
    text = text if text == old.text else text.replace("\r\n", "\n").replace("\n", newline)
    return (BOM * frame.text.startswith(BOM) + text).encode(frame.encoding, "xmlcharrefreplace")


def _units(xliff: Xliff) -> list[Element]:
    name = "{*}unit" if xliff.is_version_2 else "{*}trans-unit"
    return [unit for unit in xliff.root.iter(name) if next(unit.iterancestors(name), None) is None]


def _file_name(element: Element) -> str:
    return element.get("original") or element.get("id", "")


def _key(unit: Element, by_file: bool) -> tuple[str, ...]:
    """A name outlasts an id, which some tools number anew each time."""
    name = unit.get("resname") or unit.get("name") or unit.get("id", "")
    return (*map(_file_name, unit.iterancestors("{*}file")), name) if by_file else (name,)


def _holders(unit: Element) -> list[Element]:
    return list(unit.iterchildren("{*}segment", "{*}ignorable")) or [unit]


def _source(unit: Element) -> list[str]:
    """Its words and codes, however a tool has indented it or cut it into segments."""

    def content(element: Element) -> Iterator[str]:
        yield element.text or ""
        for child in element:
            yield from (f"<{name_of(child)} {child.get('id')}>", *content(child), "</>")
            yield child.tail or ""

    sources = (source for holder in _holders(unit) for source in holder.iterchildren("{*}source"))
    return "".join(part for source in sources for part in content(source)).split()


def _rank(unit: Element) -> int:
    """A template may have targets too. A person's beats a draft, and that beats none."""
    rank = 0
    for holder in _holders(unit):
        source, target = holder.find("{*}source"), holder.find("{*}target")
        if not (source is None or target is None or lacks_translation(holder, source, target)):
            rank = max(rank, 2 if review_state(holder, target) == "final" else 1)
    return rank


def _text(xliff: Xliff, element: Element, with_targets: bool = True) -> str:
    start, end = xliff.offsets[element].start, xliff.offsets[element].end
    holders = [] if with_targets else _holders(element)
    targets = (xliff.offsets[t] for holder in holders for t in holder.iterchildren("{*}target"))
    cuts = [(t.content_start - start, t.content_end - start, "") for t in targets]
    return apply_edits(xliff.text[start:end], cuts)


def _start_tag(xliff: Xliff, element: Element) -> Edit:
    place = xliff.offsets[element]
    return place.start, place.content_start, xliff.text[place.start : place.content_start]


def _root_tag(frame: Xliff, new: Xliff, old: Xliff) -> Edit:
    """The old one, with the namespaces that the template's units need."""
    tag = _start_tag(old, old.root)[2]
    declared = {found[1] for found in find_attributes(tag)}
    wanted = {f"xmlns:{prefix}": uri for prefix, uri in new.root.nsmap.items() if prefix}
    missing = {name: uri for name, uri in wanted.items() if name not in declared}
    return *_start_tag(frame, frame.root)[:2], set_attributes(tag, missing)


def _old_headers(new: Xliff, old: Xliff, by_file: bool) -> Iterator[Edit]:
    """Each <file> keeps its target language, and the header in which tools note their work."""
    earlier = {by_file and _file_name(file): file for file in old.root.iterchildren("{*}file")}
    for file in new.root.iterchildren("{*}file"):
        if (found := earlier.get(by_file and _file_name(file))) is None:
            continue
        start, end, tag = _start_tag(new, file)
        if language := found.get("target-language"):
            tag = set_attributes(tag, {"target-language": language})
        if (header := found.find("{*}header")) is not None:
            if (own := file.find("{*}header")) is None:
                tag += _text(old, header)
            else:
                yield new.offsets[own].start, new.offsets[own].end, _text(old, header)
        yield start, end, tag
