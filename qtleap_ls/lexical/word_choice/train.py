"""Training a word choice model from the two files of a corpus."""

from collections.abc import Sequence
from itertools import chain, islice

from ...core.document import Segment
from ...core.files import StrPath
from ...core.scenario import Scenario, Step
from ..alignment.corpus import aligned_documents, read_texts
from .discriminative import ChoiceModel
from .features import ChoiceFeatures


def train_on_corpus(
    corpus: tuple[StrPath, StrPath],
    languages: tuple[str, str],
    features: ChoiceFeatures,
    sense_steps: Sequence[Step],
    *,
    alignments: StrPath | None = None,
    spacy_model: str | None = None,
    lemmas: bool = False,
    held_out: int = 0,
) -> tuple[ChoiceModel, list[Segment]]:
    """Align, parse and train. Returns the model, and the first `held_out` segments for testing.

    `sense_steps` run only if the features use senses.
    """
    steps = [Step("Analyze", {"model": spacy_model})]
    if features.senses != "none":
        steps += sense_steps
    if lemmas:
        steps.append(Step("Analyze", {"side": "target", "tree": False}))
    docs = aligned_documents(read_texts(*corpus), *languages, alignments)
    analysis = Scenario("train-choice", tuple(steps)).pipeline(given=["translation"])
    segments = chain.from_iterable(analysis.stream(docs))
    test = list(islice(segments, held_out))
    return ChoiceModel.train(segments, languages, features, lemmas), test
