import pytest

from qtleap_ls import ConfigError, Document, ResolvePronouns, Segment
from qtleap_ls.coref.resolution.corefud import annotate
from qtleap_ls.coref.resolution.links import chains
from qtleap_ls.formats.corpora.conllu import parse_conllu
from qtleap_ls.formats.corpora.conllu_output import format_conllu


def links(doc, **options):
    ResolvePronouns(**options).process(doc)
    tokens = [token for text in doc.texts() for token in text.tokens]
    return " ".join(f"{t.form}>{t.antecedent.form}" for t in tokens if t.antecedent)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("I bought a new chair. I broke it.", "it>chair"),
        ("The girl dropped the plates. She washed them.", "She>girl them>plates"),
        ("The minister presented a plan. It was rejected.", "It>plan"),
        ("The machine lost its power.", "its>machine"),
        ("The boy met a man. He hurt himself.", "He>boy himself>He"),
        ("The man came in. The boy saw him.", "him>man"),
        ("He saw him.", ""),
        ("I bought a chair. I broke it. I found a lamp. I sold it.", "it>chair it>lamp"),
        ("The team found an error. They fixed it.", "They>team it>error"),
        ("Mary met Tom. She thanked him for his help.", "She>Mary him>Tom his>him"),
        ("This is my garden. I love it.", "it>garden"),
        ("Open the folder (see the list). Delete it.", "it>folder"),
        ("Open the file that you saved.", "that>file"),
        ("I know the man whose house was sold.", "whose>man"),
        ("This is the shelf on which the books stand.", "which>shelf"),
        ("Which file did you say that you want?", ""),
    ],
)
def test_pronouns_find_their_antecedents(english, line, expected):
    assert links(english(line), nouns=False) == expected


@pytest.mark.parametrize(
    "second",
    [
        "It is raining.",
        "It is important to save energy.",
        "It seems that nobody noticed.",
        "It takes an hour to get there.",
        "We make it easy to print.",
        "Please do it now.",
        "I cannot believe it.",
        "It was wet outside.",
        "It was six.",
    ],
)
def test_it_may_stand_for_nothing(english, second):
    assert links(english(f"I closed the door. {second}")) == ""


def test_lines_are_linked_only_within_a_context(english):
    doc = english("I bought a new chair.", "I broke it.")
    assert links(doc) == ""
    doc.segments[1].context = doc.segments[0].context
    assert links(doc) == "it>chair"


def test_nouns_are_linked_unless_told_otherwise(english):
    line = "London, the capital, has a bridge. We crossed the bridge."
    assert links(english(line)) == "capital>London bridge>bridge"
    assert links(english(line), nouns=False) == ""


def test_a_near_tie_leaves_a_rival(english):
    doc = ResolvePronouns().process(english("The engine made a noise. Then it stopped."))
    (it,) = (token for token in doc.segments[0].source.tokens if token.form == "it")
    assert {token.form for token in (it.antecedent, *it.rivals)} == {"engine", "noise"}


def test_a_given_tree_is_believed(tree):
    text = tree(
        "a/DET/2/det wave/NOUN/0/root/Sing of/ADP/4/case people/NOUN/2/nmod/Plur "
        "who/PRON/6/nsubj/Rel left/VERB/2/acl:relcl"
    )
    assert links(Document([Segment(text)], "en")) == "who>wave"


def test_another_language_is_refused():
    with pytest.raises(ConfigError, match="English only"):
        ResolvePronouns().process(Document.from_strings(["Er kam."], "de"))


COREFUD = """\
# newdoc
# global.Entity = eid-etype-head-other
1	Anna	Anna	PROPN	_	_	2	nmod	_	Entity=(e2-thing-2(e1-person-1)
2	Hund	Hund	NOUN	_	_	3	nsubj	_	Entity=e2)
3	bellt	bellen	VERB	_	_	0	root	_	_

1	Sie	sie	PRON	_	_	2	nsubj	_	Entity=(e1-person-1)
2	ruft	rufen	VERB	_	_	0	root	_	_
3	ihn	er	PRON	_	_	2	obj	_	Entity=(e2[1/2]-thing-1)

# newdoc
1	Er	er	PRON	_	_	0	root	_	Entity=(e2-thing-1)

"""


def test_corefud_links_join_heads_within_a_document():
    assert links(Document(parse_conllu(COREFUD), "de"), links="read") == "Sie>Anna ihn>Hund"


def test_written_links_are_read_back():
    doc = ResolvePronouns("read").process(Document(parse_conllu(COREFUD), "de"))
    written = "".join(map(format_conllu, annotate([doc])))
    assert written.count("global.Entity") == 2
    again = ResolvePronouns("read").process(Document(parse_conllu(written), "de"))
    found = [[token.form for token in chain] for chain in chains(again.texts())]
    assert found == [["Anna", "Sie"], ["Hund", "ihn"]]
