"""From the Moses decoder's tokens to running text, in which placeholders can be restored."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from msgspec import Struct

from ..analysis.tokens import detokenize, moses_tokenizer
from ..analysis.truecase import detruecase
from ..core.masked import Masked
from .escape import unescape

_SEGMENTATION = re.compile(r"\|\d+-\d+\|")  # from -report-segmentation
# XML input that the decoder passed through, having been run without -xml-input.
_UNREAD_XML = re.compile(r'<(term|ne) translation="([^"]*)"[^<>]*>[^<>]*</\1>')
_QUOTES = "\"'“”„‘’«»"
_LONGEST_WORD = 40  # tokens


class DecoderOutput(Struct, frozen=True):
    """What qtleap-post must know, which qtleap-pre notes in the state file."""

    source_language: str
    target_language: str
    recased: bool = False  # sentences have lost their capitals
    word: int = 0  # the factor that holds the word

    def text(self, answer: str, masked: Masked) -> str:
        """Strip the factors, unescape, expand multiwords, detruecase and detokenise."""
        if "<" in answer:
            answer = _UNREAD_XML.sub(lambda element: element[2].partition("||")[0], answer)
        words = [self._word(token) for token in answer.split() if not _SEGMENTATION.match(token)]
        tokens = list(self._rejoin(unescape(" ".join(words)).split(), masked.line))
        if self.recased:
            placeholders = {slot.placeholder for slot in masked.slots}
            tokens = detruecase(tokens, placeholders, masked.line)
        return detokenize(tokens, self.target_language)

    def _word(self, token: str) -> str:
        factors = token.split("|")
        return factors[self.word if self.word < len(factors) else 0] or token

    def _rejoin(self, tokens: list[str], source: str) -> Iterator[str]:
        """A word that tokenising broke up, such as Ctrl+C or 10:30, is written as it came."""
        tokenize = moses_tokenizer(self.source_language)
        broken: dict[tuple[str, ...], str] = {}
        for word in normalize("NFC", source).split():
            if not word.isalnum():
                for marks in _QUOTES, _QUOTES + "()[]":
                    bare = word.lstrip(marks).rstrip(marks + ".,;:!?")
                    if 1 < len(parts := tokenize(bare)) <= _LONGEST_WORD:
                        broken[tuple(map(str.lower, parts))] = bare
        lengths = sorted(set(map(len, broken)), reverse=True)
        lowered = tuple(map(str.lower, tokens))
        at = 0
        while at < len(tokens):
            runs = (lowered[at : at + length] for length in lengths)
            run = next(filter(broken.__contains__, runs), None)
            yield broken[run] if run else tokens[at]
            at += len(run) if run else 1
