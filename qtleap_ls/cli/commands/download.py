"""`qtleap download`: spaCy models, WordNet, other languages' wordnets and SemCor."""

import click

from ...core.errors import ConfigError, MissingError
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
    from ...analysis.download import download, spacy_package
    from ...analysis.models import find_spacy, is_pipeline_name, model_name
    from ...wsd.knowledge.corpora import CORPORA, corpus_package, find_corpus

    names = [
        model_name(item).lower() if item.lower() not in CORPORA else item.lower() for item in items
    ]
    for name in names:
        if name not in CORPORA and not is_pipeline_name(name):
            known = f"a language, a spaCy model such as en_core_web_lg, or {', '.join(CORPORA)}"
            raise ConfigError(f"cannot download {name!r}; give {known}")
    fetched = set()
    for name in names:
        find, package = (
            (find_corpus, corpus_package) if name in CORPORA else (find_spacy, spacy_package)
        )
        try:
            installed = bool(find(name))
        except MissingError:
            installed = False
        if (force or not installed) and (wanted := package(name)).spec not in fetched:
            download(wanted, channel, tell)
            fetched.add(wanted.spec)
        tell(f"{name} is in {find(name)}")
