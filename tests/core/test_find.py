import pytest

from qtleap_ls import Span, Text
from qtleap_ls.core.find import find_spans


def source(string, *spans):
    """A text with a span for each (words, kind, *translations)."""
    text = Text(string)
    for words, kind, *wordings in spans:
        start = string.index(words, text.spans[-1].end if text.spans else 0)
        translations = {wording: 1 / rank for rank, wording in enumerate(wordings, 1)}
        text.spans.append(Span(start, start + len(words), kind, translations=translations))
    return text


def marked(text, string, **options):
    for span in reversed(find_spans(text, Text(string), **options)):
        string = f"{string[: span.start]}«{string[span.start : span.end]}»{string[span.end :]}"
    return string


def test_a_long_span_chooses_first_and_each_place_serves_once():
    text = source("/usr, /usr or ls /usr", ("/usr", "path"), ("/usr", "path"), ("ls /usr", "code"))
    assert marked(text, "ls /usr oder /usr") == "«ls /usr» oder «/usr»"


@pytest.mark.parametrize("line", ["lsblk", "als", "ls.so", "/bin/ls"])
def test_a_part_of_a_longer_word_is_not_the_span(line):
    assert marked(source("run ls", ("ls", "command")), line) == line


def test_a_span_may_touch_a_word_as_in_the_source_or_in_an_unspaced_script():
    assert marked(source("%dpx wide", ("%d", "format")), "%dpx breit") == "«%d»px breit"
    assert marked(source("run ls", ("ls", "command")), "运行ls命令") == "运行«ls»命令"


def test_only_a_term_is_inflected_and_only_given_its_language():
    text = source("folder, File", ("folder", "term", "carpeta"), ("File", "label", "Archivo"))
    assert marked(text, "Carpetas, Archivos", language="es") == "«Carpetas», Archivos"
    assert marked(text, "Carpetas, Archivo") == "Carpetas, «Archivo»"


def test_other_wordings_count_only_if_asked():
    text = source("Open", ("Open", "label", "Öffnen", "Offen"))
    assert marked(text, "Offen") == "Offen"
    assert marked(text, "Offen", any_wording=True) == "«Offen»"


def test_a_wording_may_be_escaped_for_markup():
    assert marked(source("R and D", ("R and D", "term", "F&E")), "F&amp;E") == "«F&amp;E»"


def test_found_spans_know_their_origins_and_partners_and_avoid_others():
    text = source("<b>a</b>", ("<b>", "tag"), ("</b>", "tag"))
    text.spans[0].pair_with(text.spans[1])
    opening, closing = find_spans(text, Text("<b> <b>x</b>", [Span(0, 3, "code")]))
    assert (opening.start, opening.origin, opening.partner) == (4, text.spans[0], closing)
