"""Reading CoNLL-U. Each sentence becomes a segment."""

import re
from collections.abc import Iterable, Iterator

from ...core.document import Document, Segment
from ...core.errors import InputError
from ...core.files import BOM, StrPath, display_name, read_chunks
from ...core.text import Sentence, Text, Token
from ..lines import Context

_SHARD_SIZE = 1 << 18
_NEWDOC_OR_NEWPAR = re.compile(r"#\s*new(doc|par)\b", re.IGNORECASE)
TEXT_COMMENT = re.compile(r"#\s*text\s*=\s*(.*)", re.DOTALL)
_EXTRA_ID = re.compile(r"([0-9]{1,9})([-.])([0-9]{1,9})")
_HEAD = re.compile(r"_|[0-9]{1,9}")
_WEIGHTED = re.compile(r"([^,]+):([01](?:\.[0-9]+)?)(?:,|$)")

_NumberedLine = tuple[int, str]  # a line and its number


def read_conllu(
    path: StrPath, source_language: str, target_language: str = "", context: Context | None = None
) -> Iterator[Document]:
    """Stream a file. Each `newdoc` opens a context; sentences outside any have one each."""
    for number, shard in read_shards(path, context):
        segments = parse_conllu(shard, number, context, display_name(path))
        yield Document(segments, source_language, target_language)


def read_shards(
    path: StrPath, context: Context | None = None, least_size: int = _SHARD_SIZE
) -> Iterator[tuple[int, str]]:
    """Pieces of a file that hold whole contexts, each with the number of its first line."""
    lines: list[str] = []
    first = size = 0
    for rows, opens in _sentences(_numbered(read_chunks(path)), context):
        if opens and size >= least_size:
            yield first, "".join(lines)
            lines, size = [], 0
        if not lines:
            first = rows[0][0]
        # Blank lines keep their places, so that errors name the right line.
        for number, line in rows:
            lines += ["\n"] * (number - first - len(lines))
            lines.append(line + "\n")
            size += len(line)
    if lines:
        yield first, "".join(lines)


def parse_conllu(
    shard: str, first_number: int = 1, context: Context | None = None, name: str = "CoNLL-U"
) -> list[Segment]:
    """The segments of a string, or of one piece from `read_shards`."""
    segments: list[Segment] = []
    for rows, opens in _sentences(_numbered([shard], first_number), context):
        number = rows[0][0]
        context_id = segments[-1].context if segments and not opens else number
        segments.append(Segment(_parse_sentence(rows, name), None, number, context_id))
    return segments


def count_sentences(shard: str) -> int:
    return sum(1 for _ in _sentences(_numbered([shard]), None))


def _numbered(chunks: Iterable[str], first_number: int = 1) -> Iterator[_NumberedLine]:
    lines = (line for chunk in chunks for line in chunk.removesuffix("\n").split("\n"))
    for number, line in enumerate(lines, first_number):
        yield number, line.removeprefix(BOM).removesuffix("\r")


def _sentences(
    lines: Iterator[_NumberedLine], context: Context | None
) -> Iterator[tuple[list[_NumberedLine], bool]]:
    """Each sentence's lines, and whether it opens a context."""
    rows: list[_NumberedLine] = []
    marks: set[str] = set()
    openers = {None: {"doc"}, "paragraph": {"doc", "par"}}.get(context, set())
    inside, has_words = context == "file", False
    for row in lines:
        if row[1].startswith("#") and "\r" not in row[1].rstrip():
            rows.append(row)
            if mark := _NEWDOC_OR_NEWPAR.match(row[1]):
                marks |= {mark[1].lower()} & openers
        elif row[1].strip():
            rows.append(row)
            has_words = True
        elif has_words:
            yield rows, bool(marks) or not inside
            rows, marks, inside, has_words = [], set(), inside or bool(marks), False
    if has_words:
        yield rows, bool(marks) or not inside


def _parse_sentence(rows: list[_NumberedLine], name: str) -> Text:
    sentence = Sentence(0, 0)
    tokens: list[Token] = []
    numbers = []
    for number, line in rows:
        if "\r" in line.rstrip():
            raise InputError.at(name, number, "a CR alone ends no line; save the file with LF")
        if line.startswith("#"):
            sentence.comments.append(line)
            continue
        columns = line.strip(" \t").split("\t")
        if len(columns) != 10:
            found = f"a CoNLL-U row has 10 columns parted by tabs, and this one has {len(columns)}"
            raise InputError.at(name, number, found)
        if columns[0] == str(len(tokens) + 1):
            if not _HEAD.fullmatch(columns[6]):
                raise InputError.at(name, number, f"the head {columns[6]!r} must be a word's ID")
            tokens.append(_parse_word(columns))
            numbers.append(number)
        elif _EXTRA_ID.fullmatch(columns[0]):
            sentence.extra_rows.append("\t".join(columns))
        else:
            found = f"the ID is {columns[0]!r} where {len(tokens) + 1} is due"
            raise InputError.at(name, number, f"{found}; end each sentence with a blank line")
    if (error := _find_tree_error(tokens)) is not None:
        raise InputError.at(name, numbers[error[0]], f"{error[1]}; correct the HEAD column")
    sentence.end = len(tokens)
    return Text(_set_offsets(tokens, sentence), [], tokens, [sentence])


def _parse_word(columns: list[str]) -> Token:
    _, form, lemma, upos, xpos, feats, head, deprel, deps, misc = (
        "" if column == "_" else column for column in columns
    )
    if not form:  # an underscore is a word too
        form, lemma = columns[1:3]
    parent = int(head) - 1 if head and int(head) else None
    token = Token(
        0, 0, form, lemma, upos, xpos, _parse_pairs(feats), parent, deprel, deps, _parse_pairs(misc)
    )
    if "enses=" in misc:
        token.senses = _take_weights(token.misc, "Senses")
        token.supersenses = _take_weights(token.misc, "Supersenses")
    return token


def _parse_pairs(column: str) -> dict[str, str]:
    """Read FEATS or MISC. An item with no value, or with a repeated key, becomes a key as a whole.

    So nothing is lost: `A=1|A=2|B` gives `{"A": "1", "A=2": "", "B": ""}`.
    """
    pairs: dict[str, str] = {}
    for item in column.split("|") if column else ():
        key, _, value = item.partition("=")
        if not value or key in pairs:
            key, value = item, ""
        pairs[key] = value
    return pairs


def _take_weights(misc: dict[str, str], key: str) -> dict[str, float]:
    """Take `Senses=a:0.9,b:0.1` out of MISC. Another tool's item, without weights, stays."""
    weights = {name: float(weight) for name, weight in _WEIGHTED.findall(misc.get(key, ""))}
    if weights:
        del misc[key]
    return weights


def _find_tree_error(tokens: list[Token]) -> tuple[int, str] | None:
    """The index of a token whose head is impossible, and the reason."""
    rooted: set[int] = set()
    for start in range(len(tokens)):
        path: set[int] = set()
        at: int | None = start
        while at is not None and at not in rooted:
            if at in path:
                return at, "the heads form a cycle"
            if (tokens[at].head or 0) >= len(tokens):
                return at, f"the head lies past the sentence's {len(tokens)} words"
            path.add(at)
            at = tokens[at].head
        rooted |= path
    return None


def _set_offsets(tokens: list[Token], sentence: Sentence) -> str:
    """Set offsets, and return the text: the `text` comment, or the forms if they differ."""
    ranges = {}
    for row in sentence.extra_rows:
        columns = row.split("\t")
        if "-" in columns[0]:
            first, last = map(int, columns[0].split("-"))
            ranges[first - 1] = (max(first, last), columns[1], _parse_pairs(columns[9]))
    surface: list[tuple[str, bool, list[Token]]] = []
    at = 0
    while at < len(tokens):
        end, form, misc = ranges.get(at) or (at + 1, tokens[at].form, tokens[at].misc)
        surface.append((form, misc.get("SpaceAfter") != "No", tokens[at:end]))
        at = end

    string = "".join(form + " " * spaced for form, spaced, _ in surface).removesuffix(" ")
    for comment in sentence.comments:
        if (given := TEXT_COMMENT.match(comment)) and _without_spaces(given[1]) == _without_spaces(
            string
        ):
            string = given[1] if all(form in given[1] for form, _, _ in surface) else string
    position = 0
    for form, _, words in surface:
        start = max(string.find(form, position), position)
        position = start + len(form)
        # The words of a contraction such as "zum" share its offsets.
        is_concatenation = "".join(word.form for word in words) == form
        for word in words:
            word.start, word.end = start, start + len(word.form) if is_concatenation else position
            start = word.end if is_concatenation else start
    return string


def _without_spaces(string: str) -> str:
    return "".join(string.split())
