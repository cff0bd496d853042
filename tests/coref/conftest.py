import pytest

from qtleap_ls import Analyze, Document, Sentence, Text, Token

FEATURES = {
    "Case": "Nom Gen Dat Acc Loc Ins",
    "Gender": "Masc Fem Neut Com",
    "Animacy": "Anim Inan",
    "Number": "Sing Plur",
    "Person": "1 2 3",
    "Poss": "Yes",
    "PronType": "Rel Prs Art",
    "VerbForm": "Fin Part Inf",
    "Degree": "Cmp",
}
NAMES = {value: name for name, values in FEATURES.items() for value in values.split()}


@pytest.fixture(scope="session")
def tree():
    """A text from sentences of `form[=lemma]/UPOS/head/relation[/feature values]`."""

    def build(*sentences):
        text = Text("")
        for sentence in sentences:
            first = len(text.tokens)
            for word in sentence.split():
                name, upos, head, deprel, *values = word.split("/")
                form, _, lemma = name.partition("=")
                text.string += " " * (bool(text.string) and upos != "PUNCT")
                token = Token(len(text.string), len(text.string) + len(form), form, lemma or form)
                token.upos, token.deprel = upos, deprel
                token.head = first + int(head) - 1 if int(head) else None
                token.feats = {NAMES[v]: v for v in ",".join(values).split(",") if v}
                text.string += form
                text.tokens.append(token)
            text.sentences.append(Sentence(first, len(text.tokens)))
        return text

    return build


@pytest.fixture(scope="session")
def english(model):
    """A document of these lines, parsed by spaCy."""
    model("en")
    return lambda *lines, target="": Analyze().process(Document.from_strings(lines, "en", target))
