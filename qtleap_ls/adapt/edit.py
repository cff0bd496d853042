"""Post-editing drafts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from msgspec.structs import replace

from ..core.text import Text
from .decoding.decode import decode, make_batch
from .model import Model
from .models.typography import style_marks, style_menu_paths
from .models.wordings import choose_wordings
from .rewrite import Edit, rewrite
from .text.sentences import Parallel, is_editable, parallel_sentences
from .text.tokens import SPAN, TIE, ModelToken, is_word

_BATCH_TOKENS = 12_000
_STYLE_GAIN = 3.0  # what a mark or a capital is taken to gain, against an edit's cost


def post_edit(model: Model, pairs: Iterable[Sequence[Text]]) -> Iterator[tuple[Text, list[Edit]]]:
    """For each source and its draft, the better translation and the edits that made it."""
    waiting: list[tuple[Text, list[Parallel]]] = []
    size = 0
    for source, draft, *_ in pairs:
        sentences = parallel_sentences((source, draft), model.languages, model.common_words)
        waiting.append((draft, sentences))
        size += sum(len(tokens) for _, tokens in sentences)
        if size >= _BATCH_TOKENS:
            yield from _edit_segments(model, waiting)
            waiting, size = [], 0
    yield from _edit_segments(model, waiting)


def _edit_segments(
    model: Model, segments: list[tuple[Text, list[Parallel]]]
) -> Iterator[tuple[Text, list[Edit]]]:
    editable = [one for _, sentences in segments for one in sentences if is_editable(one)]
    edited = dict(zip(map(id, editable), _edit_sentences(model, editable), strict=True))
    for draft, sentences in segments:
        results = [edited.get(id(sentence), (sentence[1], None)) for sentence in sentences]
        old = [token for _, tokens in sentences for token in tokens]
        new = list(chain.from_iterable(tokens for tokens, _ in results))
        if {is_familiar for _, is_familiar in results} - {None} == {True}:
            style_marks(new, model.typography)
        text, edits = rewrite(draft, old, new) if old else (draft, [])
        yield text if edits else draft, edits


def _edit_sentences(
    model: Model, sentences: list[Parallel]
) -> Iterator[tuple[list[ModelToken], bool]]:
    """The new tokens of each, and whether it is enough like what was learned to take its style."""
    for part in _batches(sentences):
        batch = make_batch(model, part)
        costs = model.caution.costs(batch.source)
        lines, places, capitals = decode(model, batch, costs)
        drafts = [token for _, tokens in part for token in tokens]
        forms = map(batch.vocabulary.words.__getitem__, lines.words.tolist())
        tokens = map(_token, forms, map(drafts.__getitem__, places.tolist()), capitals.tolist())
        for sentence, length, cost in zip(part, lines.lengths, costs, strict=True):
            new = list(islice(tokens, length))
            choose_wordings(sentence, model.wordings)
            style_menu_paths(sentence[1], model.typography)
            is_familiar = cost < _STYLE_GAIN
            is_same = [t.form for t in new] == [t.form for t in sentence[1]]
            is_left = (is_same and not is_familiar) or _elides_a_span(new)
            yield sentence[1] if is_left else new, is_familiar


def _batches(sentences: list[Parallel]) -> Iterator[list[Parallel]]:
    """One segment may be longer than a batch."""
    first = size = 0
    for last, (_, draft) in enumerate(sentences, 1):
        if (size := size + len(draft)) > 2 * _BATCH_TOKENS or last == len(sentences):
            yield sentences[first:last]
            first, size = last, 0


def _token(form: str, old: ModelToken, is_capital: bool) -> ModelToken:
    token = old if form == old.form else ModelToken(form, form, form.strip(TIE))
    first = token.text[:1]
    if is_word(form) and form.islower() and not token.frozen and first.isupper() != is_capital:
        return replace(
            token, text=(first.title() if is_capital else first.lower()) + token.text[1:]
        )
    return token


def _elides_a_span(tokens: list[ModelToken]) -> bool:
    """Whether a new apostrophe is before a span: `d'{name}` would break an ICU message."""
    return any(b.form == SPAN and a.form.endswith(f"'{TIE}") for a, b in pairwise(tokens))
