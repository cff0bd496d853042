"""`qtleap download`: spaCy models, WordNet, other languages' wordnets and SemCor."""

import click

from ...core.errors import ConfigError
from ..base import Command, tell


@click.command(cls=Command, epilog="qtleap download en de wordnet")
@click.argument("items", metavar="ITEM...", nargs=-1, required=True)
@click.option("--channel", default="conda-forge", metavar="URL", help="A conda channel or mirror.")
@click.option("--force", is_flag=True, help="Also fetch what is installed already.")
def command(items: tuple[str, ...], channel: str, force: bool) -> None:
    """Fetch models and data into the cache folder.

    An ITEM is a language (for its small spaCy model), a spaCy model's name, wordnet, omw (other
    languages' wordnets) or semcor. The last three come together, in an archive of 500 MB.
    """
    from ...analysis.download import Downloadable, install, spacy_package
    from ...analysis.models import find_spacy, is_pipeline_name, model_name
    from ...wsd.knowledge.corpora import CORPORA, corpus_package, find_corpus

    wanted = []
    for item in items:
        if item.lower() in CORPORA:
            wanted.append(Downloadable(item.lower(), find_corpus, corpus_package))
        elif is_pipeline_name(name := model_name(item).lower()):
            wanted.append(Downloadable(name, find_spacy, spacy_package))
        else:
            known = f"a language, a spaCy model such as en_core_web_lg, or {', '.join(CORPORA)}"
            raise ConfigError(f"cannot download {name!r}; give {known}")
    install(wanted, channel, force, tell)
