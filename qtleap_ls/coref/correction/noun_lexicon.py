"""A lexicon of nouns' genders and numbers, built from any treebank."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ...core.errors import InputError
from ...core.files import StrPath, display_name, read_lines, write_lines
from ...core.text import Token
from ...core.versions import check_version, version_line
from ...formats.corpora.conllu import read_conllu
from ..tree import NOUNS, fold
from .agreement import KNOWN_VALUES, describe

KIND, VERSION = "nouns", 1
_LEAST_SHARE = 0.1  # of a form's commonest reading; rarer ones are taken for tagging errors


class NounLexicon:
    """Noun forms, each with its readings, such as "Fem Sing"."""

    def __init__(self, readings: Mapping[str, Iterable[str]]) -> None:
        self.readings = {form: sorted(found) for form, found in readings.items()}

    @classmethod
    def build(cls, tokens: Iterable[Token]) -> NounLexicon:
        """Collect the forms and lemmas of tagged nouns, but for forms that are mostly not nouns."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        others: Counter[str] = Counter()
        for token in tokens:
            form = fold(token.form)
            if token.upos not in NOUNS:
                others[form] += 1
            elif token.feats.get("Gender") or token.feats.get("Number") == "Plur":
                counts[form][describe(token.feats)] += 1
                if token.lemma and token.feats.get("Gender") and fold(token.lemma) != form:
                    counts[fold(token.lemma)][describe(token.feats | {"Number": "Sing"})] += 1
        return cls(
            {
                form: [name for name, n in found.items() if n >= _LEAST_SHARE * max(found.values())]
                for form, found in counts.items()
                if found.total() >= others[form]
            }
        )

    @classmethod
    def from_treebanks(cls, paths: Sequence[StrPath]) -> NounLexicon:
        docs = (doc for path in paths for doc in read_conllu(path, "und"))
        lexicon = cls.build(token for doc in docs for text in doc.texts() for token in text.tokens)
        if not any(readings != ["Plur"] for readings in lexicon.readings.values()):
            cause = "no noun has a Gender feature; give a treebank with UD's tags and features"
            raise InputError.at(display_name(paths[0]), None, cause)
        return lexicon

    @classmethod
    def load(cls, path: StrPath) -> NounLexicon:
        name, lines = display_name(path), read_lines(path)
        check_version(name, next(lines, (0, ""))[1], KIND, VERSION)
        readings = defaultdict(list)
        for number, line in lines:
            if not line.strip() or line.startswith("#"):
                continue
            form, _, reading = line.strip().partition("\t")
            named = reading.replace(",", " ").title().split()
            if not named or not set(named) <= set(KNOWN_VALUES):
                fix = 'write a form, a tab, and its gender and number, such as "Fem Sing"'
                raise InputError.at(name, number, f"{line[:60]!r} is not a noun's entry; {fix}")
            readings[fold(form.strip())].append(" ".join(named))
        return cls(readings)

    def save(self, path: StrPath | None) -> None:
        rows = (f"{form}\t{one}" for form, all_ in sorted(self.readings.items()) for one in all_)
        write_lines(path, [version_line(KIND, VERSION), *rows])
