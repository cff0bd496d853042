from qtleap_ls import Analyze, Document, Segment, Text, Token
from qtleap_ls.formats.tables.glossary import read_glossary
from qtleap_ls.lexical.alignment.corpus import aligned_documents, read_texts
from qtleap_ls.lexical.terms import propose_terms, write_terms


def proposals(*pairs):
    def text(string):
        starts = [0, *(at + 1 for at, char in enumerate(string) if char == " ")]
        words = zip(starts, string.split(), strict=True)
        return Text(string, tokens=[Token(at, at + len(word), word) for at, word in words])

    segments = [Segment(text(a), text(b), alignment=links) for a, b, links in pairs]
    return [term[:2] for term in propose_terms([Document(segments, "en", "es")])]


def test_consistent_noun_phrases_make_a_glossary(examples):
    docs = aligned_documents(read_texts(examples / "help.en", examples / "help.es"), "en", "es")
    write_terms(examples / "terms.csv", propose_terms(docs, Analyze(tree=False)), "en", "es")
    # Not "key", which has two translations, nor the verbs, nor "disk", which is never alone.
    assert dict(read_glossary(examples / "terms.csv", "en", "es")) == {
        "hard disk": "disco duro",
        "file": "archivo",
        "table": "tabla",
        "window": "ventana",
    }


def test_an_unlinked_word_that_is_always_there_joins_the_translation():
    pair = "the touchpad", "el panel táctil", [(0, 0), (1, 2)]
    assert proposals(*[pair] * 3) == [("touchpad", "panel táctil")]


def test_inflections_count_together_and_the_short_one_is_written():
    one, many = (("a driver", f"un {word}", [(1, 1)]) for word in ("controlador", "controladores"))
    assert proposals(one, many, many) == [("driver", "controlador")]


def test_no_cell_can_be_a_formula():
    assert proposals(*[("sum", "=SUMA(A1)", [(0, 0)]), ("-sum", "suma", [(0, 0)])] * 3) == []


def test_the_command_reads_catalogs(run, tmp_path):
    messages = [
        ("_Open folder", "_Abrir carpeta"),
        ("Copy folder", "Copiar carpeta"),
        ("Folder", "Carpeta"),
    ]
    entries = "".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in messages)
    (tmp_path / "es.po").write_text(entries)
    done = run("qtleap lex terms -s en -t es -g es.po --untagged")
    assert done.out == "en,es,uses,share\nfolder,carpeta,3,1.00\n"


def test_an_empty_corpus_has_no_terms():
    assert propose_terms([]) == []
