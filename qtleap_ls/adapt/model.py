"""All that a post-editor has learned, and its file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import compress
from typing import Any

import msgspec
import numpy as np

from ..core.document import Languages
from ..core.errors import InputError
from ..core.files import StrPath
from ..core.versions import load_arrays, save_arrays
from .arrays import Array
from .models.capitals import Capitals
from .models.caution import Caution
from .models.endings import Endings, other_forms
from .models.language_model import LanguageModel
from .models.network import Network
from .models.phrases import PhraseTable
from .models.stems import StemTable
from .models.typography import Typography
from .models.wordings import Wordings
from .models.words import WordFacts
from .text.vocabulary import Vocabulary

KIND, VERSION = "post-editor", 1


@dataclass
class Summary:
    """What `qtleap adapt` tells of a model. The scores are before and after post-editing."""

    pairs: int = 0
    tested: int = 0  # pairs that were held back to score it
    bleu: tuple[float, float] = (0, 0)
    chrf: tuple[float, float] = (0, 0)
    p: float = 1
    sampled: int = 0  # pairs on which its edits were counted
    edits: list[tuple[str, str, int]] = field(default_factory=list)


@dataclass
class Model:
    languages: Languages
    vocabulary: Vocabulary
    not_names: list[str]
    facts: WordFacts
    engine_stems: StemTable  # from the sources to the drafts
    source_stems: StemTable  # from the sources to the references
    draft_stems: StemTable  # from the drafts to the references
    source_phrases: PhraseTable
    draft_phrases: PhraseTable
    endings: Endings
    language_model: LanguageModel
    ending_model: LanguageModel  # of the classes of the same words
    network: Network
    capitals: Capitals
    typography: Typography
    wordings: Wordings
    caution: Caution
    weights: Array  # of the features
    summary: Summary = field(default_factory=Summary)

    @cached_property
    def other_forms(self) -> Callable[[str], list[tuple[float, str]]]:
        known = set(compress(self.vocabulary.words, self.facts.is_target.values))
        return lru_cache(50_000)(partial(other_forms, endings=self.endings, known=known))

    @cached_property
    def common_words(self) -> set[str]:
        return set(self.not_names)

    @cached_property
    def commonest_insertions(self) -> Array:
        words = np.argsort(-self.facts.added.values, kind="stable")
        is_barred = self.facts.is_negation[words] | self.facts.needs_stem[words]
        return words[(self.facts.added[words] > 0) & ~is_barred]

    def save(self, path: StrPath) -> None:
        """As an archive of arrays. One is JSON for the rest, in which the others are numbers."""
        arrays: dict[str, Array] = {}

        def number(array: Any) -> int:
            arrays[str(len(arrays))] = array
            return len(arrays) - 1

        json = np.frombuffer(msgspec.json.encode(self, enc_hook=number), np.uint8)
        save_arrays(path, KIND, VERSION, arrays | {"model": json}, compress=True)

    @classmethod
    def load(cls, path: StrPath) -> "Model":
        arrays = load_arrays(path, KIND, VERSION)
        try:
            json = arrays["model"].tobytes()
            return msgspec.json.decode(json, type=cls, dec_hook=lambda _, n: arrays[str(n)])
        except (KeyError, msgspec.DecodeError) as error:
            raise InputError.at(path, None, f"this is not a whole qtleap {KIND} file") from error
