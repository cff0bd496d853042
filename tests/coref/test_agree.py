import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from unicodedata import normalize

import pytest

from qtleap_ls import (
    AgreePronouns,
    Analyze,
    ConfigError,
    Document,
    InputError,
    LexicalTable,
    Pipeline,
    Problem,
    ResolvePronouns,
    Segment,
    Span,
    Text,
    Tokenize,
    Translator,
)
from qtleap_ls.coref.correction.noun_lexicon import NounLexicon

BOUGHT = (
    "I/PRON/2/nsubj bought/VERB/0/root a/DET/5/det new/ADJ/5/amod "
    "chair/NOUN/2/obj/Sing ./PUNCT/2/punct"
)
BROKE = "I/PRON/2/nsubj broke/VERB/0/root it/PRON/2/obj ./PUNCT/2/punct"
KOUPIL = (
    "Koupil/VERB/0/root/Masc,Sing,Part jsem/AUX/1/aux/1,Sing,Fin novou/ADJ/4/amod "
    "židli=židle/NOUN/1/obj/Acc,Fem,Sing ./PUNCT/1/punct"
)
ZLOMIL = (
    "Zlomil/VERB/0/root/Masc,Sing,Part jsem/AUX/1/aux/1,Sing,Fin "
    "ho=on/PRON/1/obj/Acc,Neut,Sing ./PUNCT/1/punct"
)


def run(segment, language, **options):
    doc = ResolvePronouns().process(Document([segment], "en", language))
    return AgreePronouns(**options).process(doc).translations[0]


@pytest.fixture
def figure_5(tree):
    return Segment(tree(BOUGHT, BROKE), tree(KOUPIL, ZLOMIL))


def test_figure_5(figure_5):
    figure_5.alignment = [(1, 0), (3, 2), (4, 3), (7, 5), (8, 7)]
    assert run(figure_5, "cs", guess=False) == "Koupil jsem novou židli. Zlomil jsem ji."
    what = "changed to ji to agree with židli"
    assert figure_5.problems == [Problem(what, "ho", code="pronoun-changed", severity="note")]
    assert figure_5.target.tokens[7].feats["Gender"] == "Fem"
    assert figure_5.source.string == "I bought a new chair. I broke it."


def test_each_way_to_the_antecedents_translation(figure_5, tmp_path):
    catalog = tmp_path / "cs.po"
    catalog.write_text('msgid "Chair"\nmsgstr "Židle"\n', encoding="utf-8")
    table = LexicalTable([("chair", "židle", 0.4), ("chair", "předseda", 0.6)])
    assert run(deepcopy(figure_5), "cs", guess=False).endswith("ho.")
    for options in ({"table": table}, {"gazetteer": str(catalog)}, {"guess": True}):
        assert run(deepcopy(figure_5), "cs", **{"guess": False} | options).endswith("ji.")

    figure_5.source.spans = [label := Span(15, 20, "label", translations={"židli": 1})]
    assert run(deepcopy(figure_5), "cs", guess=False).endswith("ji.")
    figure_5.target.spans = [Span(18, 23, "label", origin=label)]
    assert run(figure_5, "cs", guess=False).endswith("ji.")


def test_what_a_span_keeps_has_no_gender_and_never_changes(figure_5):
    kept, hidden = deepcopy(figure_5), deepcopy(figure_5)
    kept.source.spans = [Span(15, 20, "code")]
    hidden.target.spans = [Span(37, 39, "code")]
    assert run(kept, "cs").endswith("ho.")
    assert run(hidden, "cs").endswith("ho.")
    assert not hidden.problems


def test_an_antecedent_may_be_in_an_earlier_segment(tree):
    segments = [Segment(tree(BOUGHT), tree(KOUPIL)), Segment(tree(BROKE), tree(ZLOMIL))]
    doc = AgreePronouns().process(ResolvePronouns().process(Document(segments, "en", "cs")))
    assert doc.translations[1] == "Zlomil jsem ji."


@pytest.mark.parametrize(("state", "changes"), [("new", True), ("draft", True), ("final", False)])
def test_a_persons_translation_never_changes(tree, state, changes):
    relative = (
        "židle/NOUN/0/root/Fem,Sing ,/PUNCT/1/punct který/DET/4/obj/Acc,Masc,Inan,Sing "
        "vidím/VERB/1/acl"
    )
    segments = [
        Segment(tree(BOUGHT, BROKE), tree(KOUPIL, ZLOMIL), context=1, state=state),
        Segment(Text(""), tree(relative), context=2, state=state),
    ]
    before = deepcopy(segments)
    AgreePronouns().process(ResolvePronouns().process(Document(segments, "en", "cs")))
    for old, new in zip(before, segments, strict=True):
        assert (new.target != old.target, bool(new.problems)) == (changes, changes)


def test_a_persons_translation_gives_later_pronouns_their_gender(tree):
    first = Segment(tree(BOUGHT), tree(KOUPIL), state="final")
    doc = Document([first, Segment(tree(BROKE), tree(ZLOMIL))], "en", "cs")
    AgreePronouns().process(ResolvePronouns().process(doc))
    assert doc.translations[1] == "Zlomil jsem ji."


def test_the_files_that_are_read_include_their_partners(tmp_path):
    names = ["eng-ces.index", "eng-ces.dict", "ui.en.gaz", "ui.cs.gaz", "cs.nouns"]
    index, _, labels, _, nouns = paths = [tmp_path / name for name in names]
    for path in paths:
        path.touch()
    options = {"table": index, "gazetteer": [labels], "nouns": nouns, "kinds": ["relative"]}
    assert set(AgreePronouns.files(options)) == set(paths)
    assert not list(AgreePronouns.files({"table": LexicalTable([("chair", "židle", 1)])}))


def test_decomposed_accents_are_the_same_word(tree):
    analysis = "Sedím/VERB/0/root/1 na/ADP/3/case něm/PRON/1/obl/Loc"
    target = tree(normalize("NFD", KOUPIL), normalize("NFD", analysis))
    source = tree(BOUGHT, "I/PRON/2/nsubj sit/VERB/0/root on/ADP/4/case it/PRON/2/obl")
    assert run(Segment(source, target), "cs").endswith(" na ní")


def test_a_czech_predicate_follows_a_subject_that_is_left_out(tree):
    source = tree(BOUGHT, "It/PRON/3/nsubj was/AUX/3/cop dear/ADJ/0/root")
    target = tree(KOUPIL, "Byl/AUX/2/cop/Part drahý/ADJ/0/root/Nom")
    assert run(Segment(source, target), "cs").endswith("Byla drahá")


def test_czech_has_a_word_for_the_subjects_own(tree):
    source = "Peter/PROPN/2/nsubj sold/VERB/0/root his/PRON/4/nmod:poss house/NOUN/2/obj/Sing"
    target = "Petr/PROPN/2/nsubj/Masc,Sing prodal/VERB/0/root jeho/DET/4/det/Yes,3 "
    segment = Segment(tree(source), tree(target + "vilu/NOUN/2/obj/Acc,Fem,Sing"))
    assert run(segment, "cs") == "Petr prodal svou vilu"
    assert segment.target.tokens[2].lemma == "svůj"
    assert segment.target.tokens[2].feats == {"Poss": "Yes", "Reflex": "Yes"}


@pytest.mark.parametrize(("other", "expected"), [("book", "své"), ("sister", "její")])
def test_the_subjects_own_only_if_nobody_else_may_own_it(tree, other, expected):
    source = tree(
        f"Mary/PROPN/2/nsubj took/VERB/0/root {other}/NOUN/2/obj/Sing to/ADP/6/case "
        "her/PRON/6/nmod/Yes car/NOUN/2/obl/Sing"
    )
    target = tree(
        "Marie/PROPN/2/nsubj/Fem,Sing vzala/VERB/0/root ji/PRON/2/obj pro/ADP/6/case "
        "její/DET/6/det/Yes auto/NOUN/2/obl/Acc,Neut,Sing"
    )
    segment = Segment(source, target, alignment=[(n, n) for n in range(6)])
    assert run(segment, "cs").endswith(f"{expected} auto")


def test_a_pronoun_that_was_not_translated_literally_may_mean_another_noun(tree):
    source = tree(
        "I/PRON/2/nsubj put/VERB/0/root glass/NOUN/2/obj/Sing on/ADP/5/case chair/NOUN/2/obl/Sing",
        BROKE,
    )
    target = tree(
        "Dal/VERB/0/root sklo/NOUN/1/obj/Neut,Sing na/ADP/4/case židli/NOUN/1/obl/Fem,Sing",
        "Zlomil/VERB/0/root ji/PRON/1/obj/Acc,Fem,Sing",
    )
    segment = Segment(source, target, alignment=[(2, 1), (4, 3), (7, 5)])
    assert run(segment, "cs").endswith("Zlomil ji")


def test_a_czech_possessive_of_another_owner_declines(tree):
    source = tree(
        BOUGHT, "I/PRON/2/nsubj sit/VERB/0/root on/ADP/5/case its/PRON/5/nmod edge/NOUN/2/obl"
    )
    target = (
        "Sedím/VERB/0/root/1 na/ADP/4/case jeho/DET/4/det/Yes okraji/NOUN/1/obl/Loc,Masc,Inan,Sing"
    )
    assert run(Segment(source, tree(KOUPIL, target)), "cs").endswith("na jejím okraji")


@pytest.mark.parametrize(
    ("noun", "written", "expected"),
    [
        ("stoel/NOUN/2/obj/Com,Sing", "het", "hem"),
        ("stoel/NOUN/2/obj/Com,Sing", "haar", "haar"),
        ("woning/NOUN/2/obj/Com,Sing", "het", "haar"),
        ("bankje/NOUN/2/obj/Neut,Sing", "hem", "het"),
    ],
)
def test_dutch_personal_pronouns(tree, noun, written, expected):
    first = f"Ik/PRON/2/nsubj kocht/VERB/0/root een/DET/4/det {noun} ./PUNCT/2/punct"
    target = tree(first, f"Ik/PRON/2/nsubj brak/VERB/0/root {written}/PRON/2/obj ./PUNCT/2/punct")
    assert run(Segment(tree(BOUGHT, BROKE), target), "nl").endswith(f"brak {expected}.")


@pytest.mark.parametrize(
    ("english", "dutch", "expected"),
    [
        (("board", "its"), ("bestuur/NOUN/2/nsubj/Neut,Sing", "haar"), "zijn"),
        (("government", "its"), ("regering/NOUN/2/nsubj/Com,Sing", "zijn"), "haar"),
        (("girl", "her"), ("meisje/NOUN/2/nsubj/Neut,Sing", "zijn"), "haar"),
    ],
)
def test_dutch_possessives(tree, english, dutch, expected):
    source = "{}/NOUN/2/nsubj/Sing lost/VERB/0/root {}/PRON/4/nmod/Yes way/NOUN/2/obj/Sing"
    target = "{} verloor/VERB/0/root {}/PRON/4/nmod/Yes weg/NOUN/2/obj/Com,Sing"
    segment = Segment(tree(source.format(*english)), tree(target.format(*dutch)))
    assert run(segment, "nl").endswith(f"{expected} weg")


def test_a_noun_lexicon_serves_for_tags(tree, tmp_path):
    NounLexicon.build(tree("židlí=židle/NOUN/0/root/Ins,Fem,Sing").tokens).save(tmp_path / "cs")
    segment = Segment(tree(BOUGHT, BROKE), Text("Koupil jsem novou židli. Zlomil jsem ho."))
    table = LexicalTable([("chair", "židle", 1)])
    blocks = [ResolvePronouns(), Tokenize("target"), AgreePronouns(table, nouns=tmp_path / "cs")]
    doc = Pipeline(blocks, ["tree", "translation"]).process(Document([segment], "en", "cs"))
    assert doc.translations == ["Koupil jsem novou židli. Zlomil jsem ji."]


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("I bought a chair. I broke it.", "Ich kaufte einen Stuhl. Ich habe [es>ihn] zerbrochen."),
        ("The lamp is old. It does not work.", "Die Lampe ist alt. [Es>Sie] funktioniert nicht."),
        ("The cat is sick. I must help it.", "Die Katze ist krank. Ich muss [ihm>ihr] helfen."),
        ("Here is the letter. Read it.", "Hier ist der Brief. Lesen Sie [es>ihn]."),
        (
            "Where is my key? I cannot find it.",
            "Wo ist mein Schlüssel? Ich kann [das>ihn] nicht finden.",
        ),
        ("The city is proud of its parks.", "Die Stadt ist stolz auf [seine>ihre] Parks."),
        ("The data is old. Delete it.", "Die Daten sind alt. Löschen Sie [es>sie]."),
        ("Open the file that you saved.", "Öffnen Sie die Datei, [den>die] Sie gespeichert haben."),
        ("I lost a password. I need it.", "Ich habe ein Passwort verloren. Ich brauche es."),
        (
            "I have a guitar. It is a good instrument.",
            "Ich habe eine Gitarre. Es ist ein gutes Instrument.",
        ),
        ("I bought a computer. I broke it.", "Ich kaufte ein Notebook. Ich zerbrach es."),
        ("She passed the exam. I knew it.", "Sie bestand die Prüfung. Ich wusste es."),
        ("I like this song. Do you know it?", "Ich mag diesen Song. Kennen Sie [es>ihn]?"),
        ("Start the computer. Try it again.", "Starten Sie den Computer. Versuchen Sie es erneut."),
        ("I bought a chair. It was worth it.", "Ich kaufte einen Stuhl. Es hat sich gelohnt."),
        ("The bus was late. It came at nine.", "The hotel was very quiet. Es kam um neun."),
        ("We closed the door. It was raining.", "Wir schlossen die Tür. Es regnete."),
        ("The teacher came. She was tired.", "Der Lehrer kam. Sie war müde."),
        ("The girl is tired. She sleeps.", "Das Mädchen ist müde. Sie schläft."),
        ("The data is old. It is wrong.", "Die Daten sind alt. Es ist falsch."),
        (
            "The engine made a noise. Then it stopped.",
            "Der Motor machte ein Geräusch. Dann hörte es auf.",
        ),
    ],
)
def test_german_from_spacy(english, model, source, translation):
    model("de")
    before, after = (re.sub(r"\[(\w+)>(\w+)\]", side, translation) for side in (r"\1", r"\2"))
    doc = english(source, target="de")
    doc.segments[0].target = Text(before)
    assert run(Analyze(side="target").process(doc).segments[0], "de") == after


def test_the_scenario_corrects_t5_around_a_span(model):
    model("en"), model("de")
    translate = Translator("en", "de", "hf:google-t5/t5-small", scenario="pronouns")
    doc = translate.document(["I bought a new chair. I broke it. See https://example.org/it"])
    target = doc.segments[0].target
    assert "Stuhl gekauft. Ich habe ihn " in target.string
    assert [target[span] for span in target.spans] == ["https://example.org/it"]
    assert all(target[token] == token.form for token in target.tokens)


def test_threads_share_a_block(figure_5):
    block = Pipeline([ResolvePronouns(), AgreePronouns()], ["tree", "target lemmas"])
    docs = [Document([deepcopy(figure_5)], "en", "cs") for _ in range(20)]
    with ThreadPoolExecutor(4) as pool:
        assert {doc.translations[0][-3:] for doc in pool.map(block.process, docs)} == {"ji."}


def test_mistakes_are_named(figure_5):
    with pytest.raises(ConfigError, match="choose from cs, de, nl"):
        run(figure_5, "es")
    with pytest.raises(ConfigError, match="relative, personal, possessive"):
        AgreePronouns(kinds=["reflexive"])
    with pytest.raises(ConfigError, match="requires 'antecedents'"):
        Pipeline([AgreePronouns()], ["target lemmas"])
    figure_5.alignment = [(4, 30)]
    with pytest.raises(InputError, match="4-30"):
        run(figure_5, "cs")
