import random

from qtleap_ls.formats.corpora.conllu import parse_conllu
from qtleap_ls.wsd.knowledge.thesaurus import read_thesaurus

ROW = "{}\t{word}\t{word}\tNOUN\t_\t_\t_\t_\t_\tKept=Yes\n"


def test_conllu_keeps_its_analysis_and_gains_senses(run, wordnet, samples):
    rows = "".join(ROW.format(n, word=word) for n, word in enumerate(["teclado", "ratón"], 1))
    out = run(f"qtleap wsd tag -s es --from conllu --omw {samples} --domain it", rows).out
    mouse = parse_conllu(out)[0].source.tokens[1]
    assert list(mouse.senses) == ["wn30-03793489-n", "wn30-02330245-n"]
    assert mouse.misc["Kept"] == "Yes"


def test_senses_are_listed(run, wordnet):
    assert (
        "wn30-03793489-n\tnoun.artifact\tmouse, computer_mouse"
        in run("qtleap wsd senses Mouse").out
    )


def test_a_thesaurus_is_built_from_a_corpus(run, wordnet, tmp_path):
    chance = random.Random(0)
    topics = ["mice", "keyboards", "cursor", "xyzzy"], ["bread", "soup", "cheese", "the"]
    lines = (" ".join(chance.choices(chance.choice(topics), k=8)) for _ in range(2000))
    (tmp_path / "corpus").write_text("\n".join(lines))
    run("qtleap wsd thesaurus -s en corpus --neighbours 2 -o out")
    thesaurus = read_thesaurus(tmp_path / "out")
    assert set(thesaurus["mouse"]) == {"keyboard", "cursor"}
    assert set(thesaurus) == {"mouse", "keyboard", "cursor", "bread", "soup", "cheese"}
    assert "either" in run("qtleap wsd thesaurus -s en", status=2).err
