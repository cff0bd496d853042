"""The word lists that the detectors consult, read from resources/protect/."""

import re
from functools import cache
from typing import NamedTuple

from ..core.languages import language_data, resource

WordSet = frozenset[str]

_TRIGGER_LISTS = ("programs", "terse_programs", "tools", "shell_words", "names", "program_nouns")


class Vocabulary(NamedTuple):
    """The names of computing, and one language's words. The files explain each list."""

    programs: WordSet
    terse_programs: WordSet
    wordlike_programs: WordSet
    wrappers: WordSet
    tools: WordSet
    subcommands: WordSet
    open_subcommands: WordSet
    shell_words: WordSet
    stock_arguments: WordSet
    cmdlet_verbs: WordSet
    names: WordSet
    families: WordSet
    name_endings: WordSet
    package_parts: WordSet
    extensions: WordSet
    domains: WordSet
    folders: WordSet
    html_elements: WordSet
    html_flags: WordSet
    code_elements: WordSet
    triggers: WordSet  # the lists of `_TRIGGER_LISTS` in one, and SQL's `SELECT`

    function_words: WordSet = frozenset()
    verbs: WordSet = frozenset()
    determiners: WordSet = frozenset()
    run_words: WordSet = frozenset()
    use_words: WordSet = frozenset()
    program_nouns: WordSet = frozenset()
    literal_nouns: WordSet = frozenset()
    code_nouns: WordSet = frozenset()
    conjunctions: WordSet = frozenset()
    prefixes: WordSet = frozenset()
    file_nouns: WordSet = frozenset()
    label_words: WordSet = frozenset()
    compound_endings: WordSet = frozenset()
    money_words: WordSet = frozenset()
    adverb_ending: WordSet = frozenset()
    dash_starts_words: bool = True
    name_shape: re.Pattern[str] | None = None

    def is_program(self, word: str) -> bool:
        return (
            word in self.programs or word in self.terse_programs or word in self.wordlike_programs
        )

    def may_be_listed(self, word: str) -> bool:
        """A prefilter that passes programs' names and nouns such as "command", and little else."""
        if word in self.triggers:
            return True
        if not word.islower():
            return False
        return "-" in word or bool(self.name_shape and self.name_shape.fullmatch(word))

    def is_name(self, word: str) -> bool:
        """Is this the name of a program or a package, wherever it stands?"""
        if word in self.programs or word in self.names:
            return word not in self.function_words
        if "-" not in word:
            return bool(self.name_shape and self.name_shape.fullmatch(word))
        *parts, last = word.split("-")
        if last in self.compound_endings:
            return False
        if parts[0] in self.terse_programs:
            return True
        if any(part in self.families or self.is_name(part) for part in parts):
            return True
        if parts[0] in self.prefixes or parts[0] in self.function_words or not self.prefixes:
            return False
        return (
            last in self.name_endings
            or self.is_name(last)
            or any(map(_has_no_vowel, (*parts[1:], last)))
        )

    def is_adverb(self, word: str) -> bool:
        return len(word) > 5 and word.endswith(tuple(self.adverb_ending))

    def is_prose(self, word: str) -> bool:
        """Is this one of the words that surround literals, and so no part of one?"""
        word = word.lower()
        return word in self.function_words or word in self.verbs or word in self.program_nouns


def _has_no_vowel(part: str) -> bool:
    return len(part) > 3 and part.isascii() and part.isalpha() and set("aeiouy").isdisjoint(part)


@cache
def vocabulary(language: str) -> Vocabulary:
    names = resource("protect/computing")
    table = names | language_data("protect", language)
    if "name_shape" in table:
        table["name_shape"] = re.compile(table["name_shape"])
    table["triggers"] = " ".join(["SELECT", *(table.get(name, "") for name in _TRIGGER_LISTS)])
    for name, value in table.items():
        if isinstance(value, str):
            table[name] = frozenset(value.split())
    return Vocabulary(**table)
