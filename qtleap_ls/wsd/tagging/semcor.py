"""SemCor's sentences, with a span for each noun and verb whose kind is its supersense."""

from collections.abc import Iterator
from importlib.resources.abc import Traversable

from lxml import etree

from ...core.errors import InputError
from ...core.files import StrPath
from ...core.text import Span
from ..knowledge.corpora import SEMCOR, files_in, find_corpus
from ..knowledge.wordnet import SUPERSENSES

_FULLY_TAGGED = ("brown1", "brown2")  # brownv has senses for its verbs alone


def read_semcor(given: StrPath | None = None) -> Iterator[tuple[str, list[Span]]]:
    """Read the XML files that nltk distributes."""
    folder = find_corpus(SEMCOR, given)
    parts = [folder / name for name in _FULLY_TAGGED if (folder / name).is_dir()]
    files = [file for part in parts for file in files_in(part, ".xml")]
    if not files:
        raise InputError.at(folder, None, "it has no XML files; give nltk's edition of SemCor")
    for file in files:
        yield from _read_file(file)


def plain_supersense(supersense: str, lemma: str) -> str:
    """WordNet files *person* and *group* under noun.Tops, not in the classes that they name."""
    named = f"noun.{lemma.lower()}"
    return named if supersense == "noun.Tops" and named in SUPERSENSES else supersense


def _read_file(file: Traversable) -> Iterator[tuple[str, list[Span]]]:
    try:
        root = etree.fromstring(file.read_bytes(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise InputError.at(file, error.lineno, f"this is not SemCor's XML: {error.msg}") from error
    for sentence in root.iter("s"):
        string, spans = "", []
        for word in sentence.iter("wf", "punc"):
            start = len(string)
            string += (word.text or "").replace("_", " ") + " "
            if supersense := _supersense(word.get("lexsn", ""), word.get("lemma", "")):
                spans.append(Span(start, len(string) - 1, supersense))
        yield string.rstrip(), spans


def _supersense(key: str, lemma: str) -> str:
    """A sense key begins with its part of speech and its lexicographer file, as in `1:06:00::`."""
    if key[:2] in ("1:", "2:") and key[2:4].isdecimal() and int(key[2:4]) < len(SUPERSENSES):
        return plain_supersense(SUPERSENSES[int(key[2:4])], lemma)
    return ""
