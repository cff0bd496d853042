"""Post-editing drafts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, starmap
from typing import NamedTuple

from msgspec.structs import replace

from ..core import kinds
from ..core.text import Text
from .decoding.decode import decode, make_batch
from .model import Model
from .models.typography import style_marks, style_menu_paths
from .models.wordings import choose_wordings
from .rewrite import Edit, rewrite
from .text.sentences import Parallel, is_editable, parallel_sentences
from .text.tokens import SPAN, TIE, ModelToken, is_word

_SEGMENTS_AT_ONCE, _TOKENS_AT_ONCE = 1000, 12_000
_STYLE_GAIN = 3.0  # what a mark or a capital is taken to gain, against an edit's cost


class _Edited(NamedTuple):
    tokens: list[ModelToken]
    takes_style: bool  # it is enough like what was learned


def post_edit(model: Model, pairs: Iterable[Sequence[Text]]) -> Iterator[tuple[Text, list[Edit]]]:
    """For each source and its draft, the better translation and the edits that made it."""
    pairs = iter(pairs)
    while part := [pair[:2] for pair in islice(pairs, _SEGMENTS_AT_ONCE)]:
        cut = [parallel_sentences(pair, model.languages, model.common_words) for pair in part]
        editable = list(filter(is_editable, chain.from_iterable(cut)))
        results = (one for batch in _batches(editable) for one in _edit_sentences(model, batch))
        edited = dict(zip(map(id, editable), results, strict=True))
        for (_, draft), sentences in zip(part, cut, strict=True):
            if not any(id(sentence) in edited for sentence in sentences):
                yield draft, []
                continue
            own = [edited.get(id(sentence), _Edited(sentence[1], True)) for sentence in sentences]
            new = [token for sentence in own for token in sentence.tokens]
            if all(sentence.takes_style for sentence in own):
                style_marks(new, model.typography)
            yield rewrite(draft, [token for _, tokens in sentences for token in tokens], new)


def _batches(sentences: list[Parallel]) -> Iterator[list[Parallel]]:
    first = size = 0
    for last, (_, draft) in enumerate(sentences, 1):
        if (size := size + len(draft)) > _TOKENS_AT_ONCE or last == len(sentences):
            yield sentences[first:last]
            first, size = last, 0


def _edit_sentences(model: Model, sentences: list[Parallel]) -> Iterator[_Edited]:
    batch = make_batch(model, sentences)
    costs = model.caution.costs(batch)
    lines, places, capitals = decode(model, batch, costs)
    drafts = [token for _, tokens in sentences for token in tokens]
    forms = map(batch.vocabulary.words.__getitem__, lines.words.tolist())
    tokens = map(_token, forms, map(drafts.__getitem__, places.tolist()), capitals.tolist())
    for sentence, length, cost in zip(sentences, lines.lengths, costs, strict=True):
        old, new = sentence[1], list(islice(tokens, length))
        choose_wordings(sentence, model.wordings)
        style_menu_paths(old, model.typography)
        takes_style = cost < _STYLE_GAIN
        is_same = [token.form for token in new] == [token.form for token in old]
        is_left = (is_same and not takes_style) or any(starmap(_joins_a_span, pairwise(new)))
        yield _Edited(old if is_left else new, takes_style)


def _token(form: str, old: ModelToken, is_capital: bool) -> ModelToken:
    token = old if form == old.form else ModelToken(form, form, form.strip(TIE))
    first, rest = token.text[:1], token.text[1:]
    if is_word(form) and form.islower() and not token.frozen and first.isupper() != is_capital:
        return replace(token, text=(first.title() if is_capital else first.lower()) + rest)
    return token


def _joins_a_span(left: ModelToken, right: ModelToken) -> bool:
    """Whether a word is newly attached to one: `d'{name}` and `/etc/hosts-Datei` would break it."""
    span, other = (left, right) if left.form == SPAN else (right, left)
    if (
        span.form != SPAN
        or left.end == right.start
        or (span.span and span.span.kind == kinds.LABEL)
    ):
        return False
    return other.form == f"{TIE}-{TIE}" or (other is left and other.form.endswith(f"'{TIE}"))
