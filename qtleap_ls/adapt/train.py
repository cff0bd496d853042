"""Learning every part of a post-editor but the weights of its features."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.document import Languages
from .decoding.features import FIRST_WEIGHTS
from .model import Model
from .models.capitals import Capitals
from .models.caution import Caution
from .models.corpus import Corpus
from .models.endings import learn_endings
from .models.language_model import train_language_model
from .models.network import Network
from .models.network_training import train_network
from .models.phrases import extract_phrases
from .models.stems import StemTable
from .models.typography import learn_typography
from .models.wordings import learn_wordings
from .models.words import WordFacts
from .text.sentences import Parallel


def train(
    sentences: Sequence[Parallel],
    languages: Languages,
    not_names: set[str],
    network: Network | None = None,
) -> Model:
    """A given `network` must be from the first of these sentences, so that words number alike."""
    corpus = Corpus.align(sentences, languages)
    source, draft, reference = corpus.source, corpus.draft, corpus.reference
    facts = WordFacts.learn(corpus, languages)
    classes = facts.classes(corpus.vocabulary)
    return Model(
        languages,
        corpus.vocabulary,
        sorted(not_names),
        facts,
        engine_stems=StemTable.count(source, draft, corpus.links),
        source_stems=StemTable.count(source, reference, corpus.source_links),
        draft_stems=StemTable.count(draft, reference, corpus.draft_links),
        source_phrases=extract_phrases(corpus, source, corpus.source_links),
        draft_phrases=extract_phrases(corpus, draft, corpus.draft_links),
        endings=learn_endings(corpus),
        language_model=train_language_model(reference),
        ending_model=train_language_model(replace(reference, words=classes[reference.words])),
        network=network or train_network(corpus),
        capitals=Capitals.learn(corpus, facts),
        typography=learn_typography(sentences),
        wordings=learn_wordings(sentences),
        caution=Caution.learn(corpus),
        weights=FIRST_WEIGHTS,
    )
