"""The links from tokens to their antecedents, as chains or as a table."""

from collections.abc import Iterable, Iterator, Sequence

from ...core.document import Document
from ...core.text import Text, Token


def chains(context: Sequence[Text]) -> list[list[Token]]:
    """The coreference chains: for each entity, its mentions' heads in the order of the text."""
    found: list[list[Token]] = []
    chain_of: dict[int, list[Token]] = {}
    for token in (token for text in context for token in text.tokens):
        if (antecedent := token.antecedent) is not None:
            if id(antecedent) not in chain_of:
                chain_of[id(antecedent)] = [antecedent]
                found.append(chain_of[id(antecedent)])
            chain_of[id(token)] = chain_of[id(antecedent)]
            chain_of[id(token)].append(token)
    return found


def list_links(docs: Iterable[Document]) -> Iterator[str]:
    """A table with a row for each link."""
    yield "line\tword\tform\tantecedent_line\tantecedent_word\tantecedent"
    for doc in docs:
        places = {
            id(token): f"{segment.number}\t{position}\t{' '.join(token.form.split())}"
            for segment in doc
            for position, token in enumerate(segment.source.tokens, 1)
        }
        for token in (token for text in doc.texts() for token in text.tokens if token.antecedent):
            yield f"{places[id(token)]}\t{places[id(token.antecedent)]}"
