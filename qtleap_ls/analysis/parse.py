"""Lemmas, tags, features, trees and named entities from any spaCy pipeline."""

import threading
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

from ..core.block import Block
from ..core.document import Document, Side
from ..core.files import StrPath
from ..core.languages import language_data
from ..core.text import Sentence, Text, Token
from .models import load_spacy, model_files
from .sentences import split_sentences
from .tokens import annotations, find_tokens

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_LONGEST_PIECE = 1000  # tokens; spaCy's memory grows with the text that it is given at once
_BATCH = 64
_KEPT_WORDS = 50_000  # spaCy's vocabulary keeps every word; beyond this many, new ones are freed

_spacy_in_use = threading.Lock()


class _Missing(NamedTuple):
    """Which annotations a text lacks."""

    lemmas: bool
    tags: bool
    tree: bool
    entities: bool


class Analyze(Block):
    """Add lemmas, tags, features and a tree with spaCy. A span is one token.

    Tokens and analysis that are already there stay, and a text that lacks nothing needs no model.
    Relations keep the model's own names, except that a root's is "root".

    model: a spaCy pipeline's name or folder; by default the small one for the language.
    side: "source" or "target".
    tree: also parse.
    entities: also find names, as misc["NER"] = "B-PERSON", "I-PERSON" and so on.
    """

    def __init__(
        self,
        model: str | None = None,
        side: Side = "source",
        tree: bool = True,
        entities: bool = False,
    ) -> None:
        self.model, self.side, self.tree, self.entities = model, side, tree, entities
        self.provides = annotations(
            side, "tokens", "lemmas", *["tree"] * tree, *["entities"] * entities
        )
        self.requires = ("translation",) if side == "target" else ()

    @classmethod
    def files(cls, options: Mapping[str, Any]) -> Iterator[StrPath]:
        return iter(model_files(options.get("model")))

    def process(self, doc: Document) -> Document:
        texts = [t for t in doc.texts(self.side) if t.string.strip() and any(self._missing(t))]
        if not texts:
            return doc
        language = doc.language(self.side)
        unused = ["senter", *["parser"] * (not self.tree), *["ner"] * (not self.entities)]
        nlp = load_spacy(self.model or language, exclude=unused)
        with _spacy_in_use, nlp.memory_zone() if len(nlp.vocab) > _KEPT_WORDS else nullcontext():
            self._analyze(texts, nlp, language)
        return doc

    def _missing(self, text: Text) -> _Missing:
        tokens = text.tokens
        return _Missing(
            not any(token.lemma for token in tokens),
            not any(token.upos or token.xpos for token in tokens),
            self.tree and not any(token.deprel or token.head is not None for token in tokens),
            self.entities and not any("NER" in token.misc for token in tokens),
        )

    def _analyze(self, texts: list[Text], nlp: "Language", language: str) -> None:
        def split(stretch: str, *_: bool) -> list[str]:
            return [token.text for token in nlp.tokenizer(stretch) if not token.is_space]

        pieces = []
        for text in texts:
            text.tokens = text.tokens or find_tokens(text, split)
            if not text.sentences and not (self.tree and nlp.has_pipe("parser")):
                text.sentences = _sentences(text, language)
            missing = self._missing(text)
            text.guessed |= missing.tags or missing.tree
            apostrophes = _apostrophes(text.tokens, language) if "’" in text.string else set()
            for at in apostrophes:
                _annotate_apostrophe(text.tokens[at], at, missing)
            for stretch in _pieces(text, language):
                if piece := [at for at in stretch if at not in apostrophes]:
                    pieces.append((text, piece, missing))
        docs = [_spacy_doc(nlp, text, piece, language) for text, piece, _ in pieces]
        unsplit = {id(text) for text in texts if not text.sentences}
        for (text, piece, missing), parsed in zip(
            pieces, nlp.pipe(docs, batch_size=_BATCH), strict=True
        ):
            _copy_analysis(parsed, text, piece, missing)
            if id(text) in unsplit:
                for sentence in parsed.sents:
                    start = text.sentences[-1].end if text.sentences else 0
                    text.sentences.append(Sentence(start, piece[sentence.end - 1] + 1))
        for _, component in nlp.pipeline:
            if len(cache := getattr(component, "cache", {})) > _KEPT_WORDS:
                cache.clear()  # the lemmatizer's has no limit of its own


def _sentences(text: Text, language: str) -> list[Sentence]:
    starts = [token.start for token in text.tokens]
    cuts = {bisect_left(starts, start) for start, _ in split_sentences(text.string, language)}
    return [Sentence(*ends) for ends in pairwise(sorted({0, *cuts, len(starts)}))]


def _pieces(text: Text, language: str) -> Iterator[range]:
    """The whole text, unless it is very long; then its sentences, cut further if need be."""
    if len(text.tokens) <= _LONGEST_PIECE:
        yield from [range(len(text.tokens))] if text.tokens else []
        return
    for sentence in text.sentences or _sentences(text, language):
        for start in range(sentence.start, sentence.end, _LONGEST_PIECE):
            yield range(start, min(start + _LONGEST_PIECE, sentence.end))


def _apostrophes(tokens: list[Token], language: str) -> set[int]:
    """The positions of lone apostrophes, as in Moses's `don ’ t`. The tagger is not shown them."""
    contracted = language_data("analysis", language).get("contracted", ())
    return {
        at
        for at in range(1, len(tokens) - 1)
        if tokens[at].form == "’"
        and tokens[at + 1].form.lower() in contracted
        and tokens[at - 1].end + 1 == tokens[at + 1].start
    }


def _annotate_apostrophe(token: Token, at: int, missing: _Missing) -> None:
    if missing.lemmas:
        token.lemma = token.form
    if missing.tags:
        token.upos = "PUNCT"
    if missing.tree:
        token.head, token.deprel = at + 1, "punct"


def _spacy_doc(nlp: "Language", text: Text, piece: list[int], language: str) -> "Doc":
    from spacy.tokens import Doc

    tokens = [text.tokens[at] for at in piece]
    words = [normalize("NFC", token.form) or "_" for token in tokens]
    spaces = [token.end != following.start for token, following in pairwise(tokens)]
    for place, (previous, at) in enumerate(pairwise(piece)):
        if at > previous + 1:
            words[place + 1], spaces[place] = f"'{words[place + 1]}", False
    data = language_data("analysis", language)
    if "’" in text.string:  # the tagger knows contractions with straight apostrophes
        for place, word in enumerate(words):
            if word.partition("’")[2].lower() in data.get("contracted", ()):
                words[place] = word.replace("’", "'")
    for clitic in data.get("clitics", ()):
        _resplit_clitic(words, clitic)
    starts: list[bool | int | None] | None = None
    if text.sentences:
        sentences = text.sentences if len(text.tokens) <= _LONGEST_PIECE else ()
        first_tokens = {piece[0], *(sentence.start for sentence in sentences)}
        starts = [at in first_tokens for at in piece]
    return Doc(nlp.vocab, words, [*spaces, False], sent_starts=starts)


def _resplit_clitic(words: list[str], clitic: str) -> None:
    """Let the tagger read Moses's `doesn 't` as the `does n't` that it was trained on."""
    lost, rest = clitic[0], clitic[1:]
    if rest in words:
        for at in range(1, len(words)):
            if words[at] == rest and words[at - 1][1:].endswith(lost):
                words[at - 1 : at + 1] = words[at - 1][:-1], clitic


def _copy_analysis(parsed: "Doc", text: Text, piece: list[int], missing: _Missing) -> None:
    for token, found in zip(map(text.tokens.__getitem__, piece), parsed, strict=True):
        if missing.lemmas:
            # The German pipelines give "--" as the lemma of all punctuation.
            token.lemma = found.text if (lemma := found.lemma_) in ("", "--") else lemma
        if missing.tags:
            token.upos, token.xpos = found.pos_, found.tag_
            token.feats = token.feats or dict(_features(str(found.morph)))
        if missing.tree and found.dep_:
            is_root = found.head.i == found.i
            token.head = None if is_root else piece[found.head.i]
            token.deprel = "root" if is_root else found.dep_
        if missing.entities and found.ent_type_:
            token.misc["NER"] = f"{found.ent_iob_}-{found.ent_type_}"


@lru_cache(maxsize=4096)
def _features(morph: str) -> dict[str, str]:
    return dict(item.partition("=")[::2] for item in morph.split("|") if item)
