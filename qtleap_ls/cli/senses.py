"""The options for word senses, which several commands share."""

from collections.abc import Mapping
from functools import wraps
from typing import Any, NamedTuple

import click

from ..core.scenario import Step
from . import options
from .options import Function


class SenseOptions(NamedTuple):
    """The values of the options that `sense_options` adds."""

    wsd: str | None = None
    domain: tuple[str, ...] = ()
    thesaurus: str | None = None
    wordnet: str | None = None
    omw: tuple[str, ...] = ()
    supersense_model: str | None = None
    frequencies: str | None = None

    def steps(self, supersenses_only: bool = False) -> list[Step]:
        """The blocks that provide senses and supersenses. A tagger alone may do for the latter."""
        given = {
            "method": self.wsd,
            "domain": list(self.domain),
            "thesaurus": self.thesaurus,
            "wordnet": self.wordnet,
            "omw": list(self.omw),
        }
        senses = Step("Disambiguate", {name: value for name, value in given.items() if value})
        if not self.supersense_model:
            return [senses]
        tagger = Step("TagSupersenses", {"model": self.supersense_model, "wordnet": self.wordnet})
        return [tagger] if supersenses_only else [senses, tagger]

    def representatives(self, language: str) -> Mapping[str, str]:
        """Each synset's representative lemma in a language."""
        from ..wsd.representative import representative_lemmas

        return representative_lemmas(language, self.omw, self.frequencies, self.wordnet)


wordnet_option = click.option(
    "--wordnet", type=options.FILE_OR_FOLDER, help="WordNet 3.0, if it is not in a usual place."
)
omw_option = click.option(
    "--omw",
    type=options.FILE_OR_FOLDER,
    multiple=True,
    help="An Open Multilingual Wordnet .tab file, or a folder of them.",
)
_frequencies = click.option(
    "--frequencies",
    type=options.FILE,
    help="Target lemmas with their counts, or target text, to choose representatives by.",
)
_BLOCK_OPTIONS = (
    click.option(
        "--wsd",
        type=click.Choice(["pagerank", "first"]),
        help="How senses are chosen; by default pagerank.",
    ),
    click.option(
        "--domain",
        metavar="it|FILE",
        multiple=True,
        help="Adapt senses to a domain: it for information technology, or your own TOML file.",
    ),
    click.option("--thesaurus", type=options.FILE, help="A file from `qtleap wsd thesaurus`."),
    wordnet_option,
    omw_option,
    click.option("--supersense-model", type=options.FILE, help="A tagger from `qtleap wsd train`."),
)


def disambiguation_options(function: Function) -> Function:
    """Add the options that configure the blocks, and pass them on as one `senses`."""
    return _as_senses(function, _BLOCK_OPTIONS)


def sense_options(function: Function) -> Function:
    """The same, with --frequencies for the choice of representative lemmas."""
    return _as_senses(function, (*_BLOCK_OPTIONS, _frequencies))


def _as_senses(function: Function, added: tuple[Function, ...]) -> Function:
    @wraps(function)
    def with_senses(**given: Any) -> Any:
        chosen = {name: given.pop(name) for name in SenseOptions._fields if name in given}
        return function(senses=SenseOptions(**chosen), **given)

    decorated: Function = with_senses
    for option in reversed(added):
        decorated = option(decorated)
    return decorated
