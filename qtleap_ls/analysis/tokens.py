"""Moses tokenising and detokenising, with each hidden span as one token."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import filterfalse, islice
from typing import Any
from unicodedata import is_normalized, normalize

import regex

from ..core.block import Block
from ..core.document import Document, Side
from ..core.errors import check_choice
from ..core.languages import base_language
from ..core.text import Text, Token

CACHED_WORDS = 100_000
_LONGEST_CACHED = 100
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b]")
_RUNS = re.compile(r"([A-Za-zÀ-ÖØ-öø-ž]+|[0-9]+)")
_FACING_APOSTROPHES = re.compile(r"'\s+'")
_APOSTROPHE = re.compile(r"(?<=s) ’|(?<=\w) ’ (?=\w)")
_AS_BRACKETS = str.maketrans("“”‘’", "()()")

# Splits a stretch of text, given whether a span precedes it and whether one follows.
Splitter = Callable[[str, bool, bool], Iterable[str]]


def annotations(side: Side, *names: str) -> tuple[str, ...]:
    """What annotations are called on one side: "tokens", or "target tokens"."""
    check_choice("side", side, ("source", "target"))
    return tuple(name if side == "source" else f"target {name}" for name in names)


class Tokenize(Block):
    """Split text as Moses's tokenizer does. A span is one token, and existing tokens stay.

    side: "source" or "target".
    """

    def __init__(self, side: Side = "source") -> None:
        self.side = side
        self.provides = annotations(side, "tokens")
        self.requires = ("translation",) if side == "target" else ()

    def process(self, doc: Document) -> Document:
        split = moses_tokenizer(doc.language(self.side)).between_spans
        for text in doc.texts(self.side):
            if not text.tokens:
                text.tokens = find_tokens(text, split)
        return doc


class MosesTokenizer:
    """Gives the tokens of sacremoses, but faster.

    Only words with punctuation go to sacremoses, and its answer is cached by the word's shape,
    in which letters and digits are replaced: `(file_23).` has the shape `(Word_1000).`
    """

    def __init__(self, language: str) -> None:
        import sacremoses

        self._moses = sacremoses.MosesTokenizer(language)
        # These two tests build a set of all Unicode letters on every call.
        self._moses.islower = frozenset(self._moses.IsLower).issuperset
        letters = frozenset(self._moses.IsAlpha)
        self._moses.isanyalpha = lambda text: not letters.isdisjoint(text)
        self._is_plain = (frozenset(self._moses.IsAlnum) | {"-"}).issuperset
        self._abbreviations = set(_RUNS.findall(" ".join(self._moses.NONBREAKING_PREFIXES)))
        self._by_word = lru_cache(CACHED_WORDS)(self._split_word)
        self._by_shape = lru_cache(CACHED_WORDS)(self._split_shape)

    def __call__(self, line: str) -> list[str]:
        """The tokens of a line, unescaped."""
        if not line.isprintable():
            line = _CONTROLS.sub("", " ".join(line.split()))
        if "'" in line and _FACING_APOSTROPHES.search(line):
            return self._run_sacremoses(line)  # here a word's tokens depend on its neighbours
        tokens: list[str] = []
        words = line.split()
        last, done = len(words) - 1, 0
        is_plain = str.isalnum if line.isascii() else self._is_plain
        for word in filterfalse(is_plain, words):
            at = words.index(word, done)
            # All that a word's tokens depend on is whether it opens the line, and what follows.
            before = "" if at == 0 and word[0] in "'," else "A "
            after = "" if at == last else " A"
            if after and word[-1] == ".":
                after = self._next_word_like(words[at + 1][0])
            split = self._by_word if len(word) <= _LONGEST_CACHED else self._split_between
            tokens += words[done:at]
            tokens += split(before, word, after)
            done = at + 1
        return tokens + words[done:]

    def between_spans(self, stretch: str, after_span: bool, before_span: bool) -> list[str]:
        """Split a stretch as if each span beside it were a word, so that `'s` stays whole."""
        tokens = self("X" * after_span + stretch + " X" * before_span)
        if before_span:
            tokens.pop()
        if after_span:
            tokens[:1] = [tokens[0][1:]] if tokens[0] != "X" else []
        return tokens

    def forms(self, stretch: str, after_span: bool = False, before_span: bool = False) -> list[str]:
        """The forms of the tokens that `Tokenize` makes of a stretch."""
        return self.between_spans(cleaned(stretch), after_span, before_span)

    def _next_word_like(self, character: str) -> str:
        """A stand-in for the word after a full stop: only its first character's class matters."""
        return " a" if self._moses.islower(character) else " 0" if "0" <= character <= "9" else " A"

    def _split_word(self, before: str, word: str, after: str) -> tuple[str, ...]:
        """Split the word's shape, and put its own letters and digits back."""
        parts = _RUNS.split(word)
        runs = parts[1::2]
        parts[1::2] = map(self._stand_in, runs)
        parts = self._by_shape(before, "".join(parts), after).copy()
        parts[1::2] = runs
        return tuple("".join(parts).split(" "))

    def _stand_in(self, run: str) -> str:
        # The rules for apostrophes tell `'1'` from `'10'`, and `1990's` from `1990'a`.
        if len(run) == 1 or run in self._abbreviations:
            return run
        return "1000" if run.isdigit() else "such" if run[0] == "s" else "Word"

    def _split_shape(self, before: str, shape: str, after: str) -> list[str]:
        return _RUNS.split(" ".join(self._split_between(before, shape, after)))

    def _split_between(self, before: str, word: str, after: str) -> tuple[str, ...]:
        tokens = self._run_sacremoses(before + word + after)
        return tuple(tokens[bool(before) : -1 if after else None])

    def _run_sacremoses(self, line: str) -> list[str]:
        # sacremoses writes `...` as DOTMULTI for a while, and would turn the text's own into dots.
        tokens: list[str] = self._moses.tokenize(line.replace("MULTI", "MULTX"), escape=False)
        if "MULTI" not in line:
            return tokens
        characters = iter("".join(line.split()))
        return ["".join(islice(characters, len(token))) for token in tokens]


@cache
def moses_tokenizer(language: str) -> MosesTokenizer:
    return MosesTokenizer(base_language(language))


def find_tokens(text: Text, split: Splitter) -> list[Token]:
    """Make a token of each span, and split what lies between."""
    string = text.string
    tokens: list[Token] = []
    start = 0
    for span in (*text.spans, None):
        stretch = string[start : span.start if span else None]
        if _is_clean(stretch):
            tokens += _locate(split(stretch, start > 0, span is not None), string, start)
        else:
            clean, starts, ends = _clean(stretch, start)
            for token in _locate(split(clean, start > 0, span is not None), clean, 0):
                tokens.append(Token(starts[token.start], ends[token.end - 1], token.form))
        if span:
            tokens.append(Token(span.start, span.end, text[span]))
            start = span.end
    return tokens


def cleaned(stretch: str) -> str:
    """A stretch as `find_tokens` gives it to a splitter."""
    return stretch if _is_clean(stretch) else _clean(stretch, 0)[0]


def _is_clean(stretch: str) -> bool:
    return is_normalized("NFC", stretch) and (
        stretch.isprintable() or not _CONTROLS.search(stretch)
    )


def _locate(forms: Iterable[str], string: str, end: int) -> list[Token]:
    find = string.find
    return [Token(start := find(form, end), end := start + len(form), form) for form in forms]


def _clean(stretch: str, offset: int) -> tuple[str, list[int], list[int]]:
    """Compose accents and drop control characters, noting where each character came from."""
    pieces, starts, ends = [], [], []
    for cluster in regex.finditer(r"\s|\X", stretch):
        piece = normalize("NFC", _CONTROLS.sub("", cluster[0]))
        if piece:
            cuts = [offset + min(cluster.start() + n, cluster.end()) for n in range(len(piece))]
            pieces.append(piece)
            starts += cuts
            ends += [*cuts[1:], offset + cluster.end()]
    return "".join(pieces), starts, ends


class Detokenize(Block):
    """Turn a translation that is Moses tokens, parted by spaces, into running text.

    unescape: also undo Moses's escapes, such as `&apos;`.
    """

    requires = ("translation",)

    def __init__(self, unescape: bool = True) -> None:
        self.unescape = unescape

    def process(self, doc: Document) -> Document:
        for segment, text in zip(doc, doc.texts("target"), strict=True):
            language, string = doc.target_language, text.string
            if self.unescape:
                string = _detokenizer(language).unescape_xml(string)
            string = detokenize(string.split(), language)
            segment.target, segment.alignment = Text(string), []
        return doc


def detokenize(tokens: list[str], language: str) -> str:
    """Space tokens as Moses does, but mind the curly quotes and apostrophes that it does not."""
    line = " ".join(tokens).replace(" @-@ ", "-")
    if "’" in line and "‘" not in line:
        line = _APOSTROPHE.sub(lambda match: match[0].replace(" ", ""), line)
    # Brackets are spaced as these quotes should be, so they stand in for them.
    read = line if "„" in line else line.translate(_AS_BRACKETS)
    spaced: str = _detokenizer(language).detokenize(read.split(), unescape=False)
    if read == line:
        return spaced
    characters = iter(line.replace(" ", ""))
    return " ".join("".join(islice(characters, len(word))) for word in spaced.split())


@cache
def _detokenizer(language: str) -> Any:
    import sacremoses

    return sacremoses.MosesDetokenizer(base_language(language))
