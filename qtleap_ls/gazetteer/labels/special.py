"""Names that look like labels, but are those of keyboard keys and of programs."""

import re

from ...core.languages import language_data
from ..lexicon import Lexicon
from .cues import Cues
from .evidence import LeftContext, scored
from .match import LabelMatch

_NEXT_WORD = re.compile(r"[ +-](\w+)")


class SpecialNames:
    """Replaces a match that starts with one of its `words`, if that names a key or a program."""

    def __init__(self, lexicon: Lexicon, cues: Cues, target: str) -> None:
        self.lexicon, self.cues = lexicon, cues
        self._key_names: dict[str, str] = language_data("labels", target).get("keys", {})
        self._products: dict[str, list[str]] = {}
        for name in sorted(cues.products, key=len, reverse=True):
            self._products.setdefault(name.partition(" ")[0], []).append(name)
        self.words = cues.key_names.union(self._products)

    def review(
        self, string: str, left: LeftContext, word: str, label: LabelMatch | None
    ) -> LabelMatch | None:
        if left.opens_sentence and word.lower() in self.cues.openers:
            return label
        find = self._key if word in self.cues.key_names else self._product
        return find(string, left, word, label) or label

    def _key(
        self, string: str, left: LeftContext, word: str, label: LabelMatch | None
    ) -> LabelMatch | None:
        """`Shift` in "the Shift key" is not the verb that a catalog has."""
        end, cues = left.start + len(word), self.cues
        following = _NEXT_WORD.match(string, end)
        after = following[1] if following else ""
        if left.opens_sentence or left.inside_name or (following and not after.islower()):
            return None
        if cues.key_words.isdisjoint((left.previous, after)):
            return None
        if label and (label.end > end or label.cue in cues.controls - cues.key_words):
            return None
        variants = label.entry.variants if label and label.entry else []
        named = (v.translation for v in variants if "key" in v.qualified_keys)
        match = scored(left.start, end, ["name of a key"], None, "key")
        match.translations = {next(named, self._key_names.get(word, word)): 1.0}
        return match

    def _product(
        self, string: str, left: LeftContext, word: str, label: LabelMatch | None
    ) -> LabelMatch | None:
        """A program's name stays as it is, unless it is plainly a label: "the Windows menu"."""
        start, cues = left.start, self.cues
        for name in self._products[word]:
            end = start + len(name)
            if string.startswith(name, start) and not string[end : end + 1].isalnum():
                break
        else:
            return None
        if label and label.end >= end:
            cued = label.cue not in cues.program_words and label.score > 1
            if cued or label.end > start + len(word):
                return None
        if name == word and not word.isupper():
            # "Quick Access", "Word Count", and any word of a heading may be just that word.
            maker = left.inside_name and any(m.lower() == left.previous for m in cues.makers)
            following = _NEXT_WORD.match(string, end)
            goes_on = following and following[1].istitle() and following[1] not in self._products
            if not maker and (goes_on or left.inside_name or not left.capitals_count):
                return None
        return scored(start, end, ["name of a program"], None)
