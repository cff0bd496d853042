"""Learning a post-editor, and finding out on held-back pairs whether it helps."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from ...adapt.edit import post_edit
from ...adapt.model import Model, Summary
from ...adapt.text.names import find_not_names
from ...adapt.text.sentences import Parallel, is_editable, parallel_sentences
from ...adapt.train import train
from ...adapt.tune import tune
from ...core.document import Languages
from ...core.errors import InputError
from ...core.progress import track
from ...evaluation.metrics import evaluate
from .triplets import Triplet

SIGNIFICANCE = 0.05
_MOST_HELD_BACK, _TUNING_SHARE = 1400, 0.6
_SENTENCE_LENGTH = 12  # words; labels say little about how a model will do on running text
_SAMPLED, _EDITS_KEPT = 3000, 1000


class NoGainError(InputError):
    def __init__(self, cause: str) -> None:
        fix = "give more translations, or ones that are more like each other"
        super().__init__(f"no model was written, since {cause}; {fix}")


def learn(triplets: Sequence[Triplet], languages: Languages) -> Model:
    """A model that has learned from all the triplets, with the scores of one that has not."""
    training, tuning, testing = _split(triplets)
    not_names = find_not_names(training)
    first, second, third = (
        _sentences(x, languages, not_names) for x in (training, tuning, testing)
    )
    if not (first and second and third):
        raise NoGainError("too few of the drafts have words to learn from")
    model = train(first, languages, not_names)
    tune(model, second)
    summary = _scores(model, testing)
    if summary.bleu[1] <= summary.bleu[0] or summary.p >= SIGNIFICANCE:
        raise NoGainError(f"it does not clearly help ({describe(summary)})")

    network, weights = model.network, model.weights
    del model  # to make room for the next
    final = train(first + second + third, languages, not_names, network)
    final.weights, final.summary = weights, summary
    sample = Random(0).sample(triplets, min(len(triplets), _SAMPLED))
    counts = Counter(edit for _, edits in post_edit(final, sample) for edit in edits)
    summary.pairs, summary.sampled = len(triplets), len(sample)
    summary.edits = [(*edit, count) for edit, count in counts.most_common(_EDITS_KEPT)]
    return final


def describe(summary: Summary) -> str:
    (old, new), (old_chrf, new_chrf) = summary.bleu, summary.chrf
    return (
        f"on {summary.tested:,} held-back pairs, BLEU goes from {old:.2f} to {new:.2f}: "
        f"{new - old:+.2f}, p = {summary.p:.3f}; chrF from {old_chrf:.2f} to {new_chrf:.2f}"
    )


def _split(triplets: Sequence[Triplet]) -> list[list[Triplet]]:
    """The parts for training, tuning and testing. Equal sources go into the same part."""
    random, sources = Random(0), list(dict.fromkeys(one.source.string for one in triplets))
    size = min(max(min(len(sources) // 4, 200), len(sources) // 12), _MOST_HELD_BACK)
    random.shuffle(sources)
    sources.sort(key=lambda source: -min(len(source.split()), _SENTENCE_LENGTH))
    held = random.sample(sources[: 3 * size], size)
    part = {source: 1 if at < size * _TUNING_SHARE else 2 for at, source in enumerate(held)}
    return [[one for one in triplets if part.get(one.source.string, 0) == n] for n in range(3)]


def _sentences(
    triplets: Iterable[Triplet], languages: Languages, not_names: set[str]
) -> list[Parallel]:
    cut = (parallel_sentences(one, languages, not_names) for one in track(triplets, "pairs cut"))
    return [sentence for sentences in cut for sentence in sentences if is_editable(sentence)]


def _scores(model: Model, triplets: Sequence[Triplet]) -> Summary:
    systems = {
        "old": [one.draft.string for one in triplets],
        "new": [text.string for text, _ in post_edit(model, triplets)],
    }
    references = [[one.reference.string for one in triplets]]
    old, new = evaluate(systems, references, (), model.languages.target, ("BLEU", "chrF")).values()
    bleu, chrf = ((old[name].score, new[name].score) for name in ("BLEU", "chrF"))
    return Summary(tested=len(triplets), bleu=bleu, chrf=chrf, p=new["BLEU"].p or 1)
