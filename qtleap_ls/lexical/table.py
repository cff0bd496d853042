"""The lexical translation table, P(target word | source word), that the other models share.

D5.7 calls it the Dictionary TM; it is the whole translation model of Barzegar et al., section III.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from operator import itemgetter

from ..core.errors import InputError
from ..core.files import StrPath
from ..core.progress import track
from ..formats.corpora.alignments import AlignedPair
from ..formats.tables.word_tables import (
    NULL,
    WordTranslation,
    read_entries,
    relative_frequencies,
    write_entries,
)
from .words import fold


class LexicalTable:
    """Each source word's translations with their probabilities.

    As in Moses, the word `NULL` stands for no word: it gives the unaligned target words, and
    takes the share of a source word's occurrences that had no link.
    """

    def __init__(self, entries: Iterable[WordTranslation] = ()) -> None:
        """Take (source, target, probability) triples. Repeated pairs add up."""
        rows: dict[str, dict[str, float]] = defaultdict(dict)
        for source, target, probability in entries:
            row = rows[source]
            row[target] = row.get(target, 0.0) + probability
        self.rows: Mapping[str, Mapping[str, float]] = dict(rows)

    @classmethod
    def load(cls, path: StrPath) -> LexicalTable:
        """Read a table of ours, Moses's `lex.f2e`, or a dictionary as TSV, CSV or dictd."""
        return cls(read_entries(path))

    @classmethod
    def train(cls, corpus: Iterable[AlignedPair], keep_case: bool = False) -> LexicalTable:
        """The maximum-likelihood table of an aligned corpus, counted as Moses counts it."""
        counts: Counter[tuple[str, str]] = Counter()
        for source, target, links in track(corpus, "pairs counted"):
            if not keep_case:
                source, target = list(map(fold, source)), list(map(fold, target))
            counts.update([(source[i], target[j]) for i, j in links])
            sources, targets = {i for i, _ in links}, {j for _, j in links}
            counts.update([(word, NULL) for i, word in enumerate(source) if i not in sources])
            counts.update([(NULL, word) for j, word in enumerate(target) if j not in targets])
        if all(NULL in pair for pair in counts):
            raise InputError(
                "the corpus has no linked words; give two files with a sentence a line"
            )
        return cls(relative_frequencies(counts))

    def save(self, path: StrPath | None) -> None:
        """Write the table: in Moses's format if its name has `.f2e` or `.e2f`, or else in ours."""
        write_entries(path, self)

    def translations(self, word: str) -> dict[str, float]:
        """A word's translations, the likeliest first; none if it is unknown.

        A spelling that the table lacks is looked up in other letter case.
        """
        found: dict[str, float] = defaultdict(float)
        exact = word in self.rows and word != NULL
        spellings = [word] if exact else self._spellings(fold(word))
        for spelling in spellings:
            for target, probability in self.rows[spelling].items():
                found[target] += probability / len(spellings)
        found.pop(NULL, None)
        return dict(_ranked(found))

    def __contains__(self, word: str) -> bool:
        return bool(self._spellings(fold(word)))

    def __len__(self) -> int:
        """The number of source words."""
        return len(self.rows) - (NULL in self.rows)

    def __iter__(self) -> Iterator[WordTranslation]:
        for source in sorted(self.rows):
            for target, probability in _ranked(self.rows[source]):
                yield source, target, probability

    def _spellings(self, folded: str) -> list[str]:
        others = self._unfolded.get(folded, [])
        return [folded, *others] if folded in self.rows else others

    @cached_property
    def _unfolded(self) -> dict[str, list[str]]:
        spellings = defaultdict(list)
        for word in self.rows:
            if (folded := fold(word)) != word and word != NULL:
                spellings[folded].append(word)
        return dict(spellings)


def _ranked(row: Mapping[str, float]) -> list[tuple[str, float]]:
    return sorted(sorted(row.items()), key=itemgetter(1), reverse=True)
