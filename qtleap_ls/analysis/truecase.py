"""Moses truecasing: a word that opens a sentence takes the case that it has elsewhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from ..core.block import Block
from ..core.document import Document, Side
from ..core.errors import InputError
from ..core.files import StrPath, read_lines
from .tokens import annotations

MAX_FORMS = 500_000

_OPENING = re.compile(r"(^|[:?!](?=\s))[^\w:?!]*(\w+)")  # a full stop may be an abbreviation's
_COUNT = re.compile(r"\(([0-9]{1,18})(?:\.[0-9]+)?(?:/[0-9.]+)?\)")


class Truecase(Block):
    """Give each token's form its usual case, as Moses's truecaser does. Spans stay as they are.

    model: a file from `qtleap factor` or train-truecaser.perl, or a table of forms and counts.
    side: "source" or "target".
    """

    reads = ("model",)

    def __init__(self, model: StrPath | Mapping[str, int], side: Side = "source") -> None:
        self.side = side
        self.requires = annotations(side, "tokens")
        self._known = model if isinstance(model, Mapping) else read_casing(model)
        self._best = {lower: forms[0] for lower, forms in _ranked(self._known).items()}

    def process(self, doc: Document) -> Document:
        for text in doc.texts(self.side):
            hidden = {span.start for span in text.spans}
            forms = self.recase([token.form for token in text.tokens])
            for token, form in zip(text.tokens, forms, strict=True):
                if token.start not in hidden:
                    token.form = form
        return doc

    def recase(self, forms: list[str]) -> Iterator[str]:
        return map(self._cased, forms, _sentence_starts(forms))

    def _cased(self, form: str, opens: bool) -> str:
        if " " in form:  # a multiword
            words = enumerate(form.split(" "))
            return " ".join(self._cased(word, opens and not at) for at, word in words)
        return self._best.get(form.lower(), form) if opens or form not in self._known else form


def detruecase(tokens: list[str], keep: Container[str] = (), source: str = "") -> list[str]:
    """Capitalise each sentence. Forms like iPhone stay as they are.

    If the `source` starts in lower case, so does the translation. The same holds after a colon,
    `?` or `!` that the source never follows with a capital. Tokens in `keep` are not changed.
    """
    openings = [(mark, word) for mark, word in _OPENING.findall(source) if word not in keep]
    lower = {mark for mark, word in openings if word.islower()}
    lower -= {mark for mark, word in openings if word[0].isupper()}
    cased = list(tokens)
    for at, (token, opens) in enumerate(zip(tokens, _sentence_starts(tokens, lower), strict=True)):
        if opens and token.islower() and token not in keep:
            cased[at] = token[0].upper() + token[1:]
    return cased


def _sentence_starts(tokens: Iterable[str], ignored: Container[str] = ()) -> Iterator[bool]:
    """Whether each token opens a sentence. Among `ignored` marks, "" is the line's start."""
    moses = _truecaser()
    opens = "" not in ignored
    for token in tokens:
        yield opens
        ends = token in moses.SENT_END and token not in ignored
        opens = ends or (opens and token in moses.DELAYED_SENT_START)


@cache
def _truecaser() -> Any:
    import sacremoses

    return sacremoses.MosesTruecaser()


def count_casing(lines: Iterable[list[str]]) -> Counter[str]:
    """How often each form occurs other than at the start of a sentence."""
    weigh = _truecaser().learn_truecase_weights
    return Counter(form for tokens in lines for _, form, _ in weigh(tokens) if " " not in form)


def add_casing(total: Counter[str], counts: Mapping[str, int]) -> None:
    """Add counts up. Past MAX_FORMS the rarest are forgotten, which keeps memory bounded."""
    total.update(counts)
    if len(total) > MAX_FORMS:
        for form, _ in total.most_common()[MAX_FORMS * 3 // 4 :]:
            del total[form]


def format_casing(counts: Mapping[str, int]) -> Iterator[str]:
    """The lines of a model in Moses's own format: `file (7/9) File (2)`."""
    for _, (best, *others) in sorted(_ranked(counts).items()):
        total = counts[best] + sum(counts[form] for form in others)
        entries = [f"{best} ({counts[best]}/{total})", *(f"{f} ({counts[f]})" for f in others)]
        yield " ".join(entries).replace("'", "&apos;")


def read_casing(path: StrPath) -> dict[str, int]:
    counts = {}
    for number, line in read_lines(path):
        fields = line.replace("&apos;", "'").split()
        for form, count in zip(fields[::2], [*fields[1::2], ""], strict=False):
            if not (match := _COUNT.fullmatch(count)):
                fix = "this is no truecasing model, whose lines read like `file (7/9) File (2)`"
                raise InputError.at(path, number, fix)
            counts[form] = int(match[1])
    return counts


def _ranked(counts: Mapping[str, int]) -> dict[str, list[str]]:
    """Each word's forms, the commonest first."""
    forms = defaultdict(list)
    for form in sorted(counts, key=counts.__getitem__, reverse=True):
        forms[form.lower()].append(form)
    return forms
