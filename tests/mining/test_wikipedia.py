import bz2
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls import ConfigError, InputError
from qtleap_ls.formats.catalogs.gaz import read_gaz
from qtleap_ls.formats.corpora.sql_dumps import read_rows, text
from qtleap_ls.formats.corpora.wiki_pages import paragraphs, read_pages
from qtleap_ls.mining.documents import article_documents
from qtleap_ls.mining.domain import find_domain
from qtleap_ls.mining.dump import Dump
from qtleap_ls.mining.titles import linked_titles

HEAD = b"""/*M!999999\\- enable the sandbox mode */
-- MariaDB dump 10.19
DROP TABLE IF EXISTS `categorylinks`;
CREATE TABLE `categorylinks` (
  `cl_from` int(8) unsigned NOT NULL DEFAULT 0,
  `cl_to` varbinary(255) NOT NULL DEFAULT '',
  `cl_sortkey` varbinary(230) NOT NULL DEFAULT '',
  `cl_type` enum('page','subcat','file') NOT NULL DEFAULT 'page',
  `cl_target_id` bigint(20) unsigned DEFAULT NULL,
  PRIMARY KEY (`cl_from`,`cl_to`),
  KEY `cl_sortkey` (`cl_to`,`cl_type`,`cl_sortkey`,`cl_from`)
) ENGINE=InnoDB DEFAULT CHARSET=binary;
INSERT INTO `categorylinks` VALUES"""
COMPUTING = ["Computer", "Mouse (computing)", "Operating system", "Tetris"]


def titles(folder, *roots, **options):
    return [article.title for article in find_domain(Dump(folder, "en"), roots, **options).articles]


@pytest.mark.parametrize("gap", [b"", b"\n", b"\r\n"])
@given(st.lists(st.text("a'\\\n),(;é_"), min_size=1))
def test_any_title_survives_either_layout_of_rows(tmp_path_factory, gap, names):
    escaped = (n.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") for n in names)
    rows = (b"(1,'%b','\xc3\xff\\0','page',NULL)" % name.encode() for name in escaped)
    path = tmp_path_factory.getbasetemp() / "links.sql"
    path.write_bytes(HEAD + (gap or b" ") + (b"," + gap).join(rows) + b";\n-- Dump completed\n")
    assert [text(name) for name, _ in read_rows(path, ["cl_to", "cl_from"])] == names


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEAD + b"\n(1,'A','','page',1),\n(2,'B','page',1);\n", "line 15: .* row of 5 values"),
        (HEAD + b" (x,'A','','page',1);\n", "line 13"),
        (HEAD + b"\n(1,'A','','page',1),\n", "line 14: the file is cut short"),
        (b"<html>404</html>", "no CREATE TABLE"),
        (HEAD.replace(b"`cl_from` int", b"`ll_from` int"), "no column cl_from"),
    ],
)
def test_a_malformed_table_is_named_with_its_line(tmp_path, content, message):
    (tmp_path / "links.sql").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_rows(tmp_path / "links.sql", ["cl_from"]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<mediawiki>\n<page><title>A", "line 2: cannot be read as XML"),
        ("<mediawiki>\n\n<page><title>A</title></page></mediawiki>", "line 3: a page needs"),
        ("<html/>", "not a MediaWiki export"),
    ],
)
def test_a_malformed_export_is_named_with_its_line(tmp_path, content, message):
    (tmp_path / "pages.xml").write_text(content)
    with pytest.raises(InputError, match=message):
        list(read_pages(tmp_path / "pages.xml"))


def test_only_prose_is_taken_from_wikitext():
    wikitext = (
        "{{Infobox|a={{b}}}}__NOTOC__\n'''Bit''' ({{IPA|x}}) is a [[Unit (x)|unit]] in "
        "[[Halo: Reach]].<ref name=a>Note.</ref><!-- hm -->\n== Use ==\n"
        "[[Datei:A.png|mini|A [[caption]]]][[File: B c.jpg|thumb|Another]]\n"
        "{|\n| cell\n|}\n* R&amp;D at [https://example.org Acme]\n[[Category:Units]][[de:Bit]]"
    )
    assert paragraphs(wikitext) == ["Bit is a unit in Halo: Reach.", "R&D at Acme"]


def test_the_walk_ends_at_a_level_that_is_mostly_foreign(examples):
    domain = find_domain(Dump(examples / "dumps", "EN"), ["category:computing"])
    assert [article.title for article in domain.articles] == COMPUTING
    assert domain.levels == [(0, 1, 1, True), (1, 2, 2, True), (2, 1, 1, True), (3, 2, 0, False)]


def test_exactly_half_is_enough_and_cycles_end(examples):
    dumps = examples / "dumps"
    assert titles(dumps, "Computing", vocabulary=["computers", "Avatar"]) == COMPUTING
    assert "Cleopatra" in titles(dumps, "Computing", vocabulary=["computer avatar pharaoh"])
    assert len(titles(dumps, "Computer_games", min_share=0)) == 5
    assert titles(dumps, "Computing", max_depth=0) == ["Computer"]


def test_a_root_without_articles_takes_its_vocabulary_from_below(examples):
    assert titles(examples / "dumps", "Fictional avatars", min_share=0) == ["Cleopatra"]


def test_compressed_files_and_a_missing_page_table_give_the_same(examples):
    dumps = examples / "dumps"
    (dumps / "enwiki-20260101-page.sql").unlink()
    for path in list(dumps.iterdir()):
        data = path.read_bytes()
        if path.suffix == ".sql":
            path.with_suffix(".sql.gz").write_bytes(gzip.compress(data))
        else:
            name = f"{path.name[:6]}-20260101-pages-articles-multistream1.xml-p1p200.bz2"
            (dumps / name).write_bytes(bz2.compress(data[:300]) + bz2.compress(data[300:]))
        path.unlink()
    assert titles(dumps, "Computing") == COMPUTING


def test_older_category_links_name_their_category(examples):
    dumps = examples / "dumps"
    rows = b" (1,'Computer_games','','page',NULL),(2,'','','page',701);\n"
    (dumps / "enwiki-20260101-categorylinks.sql").write_bytes(HEAD + rows)
    links = [(1, "Computer games"), (2, "Computer hardware")]
    assert list(Dump(dumps, "en").category_links()) == links


def test_a_missing_or_doubled_file_and_a_wrong_root_are_named(examples):
    dumps = examples / "dumps"
    with pytest.raises(InputError, match="no page is in a category 'Cooking'"):
        titles(dumps, "Cooking")
    (dumps / "enwiki-20260101-linktarget.sql").unlink()
    with pytest.raises(InputError, match=r"lacks enwiki-latest-linktarget\.sql\.gz"):
        titles(dumps, "Computing")
    (dumps / "enwiki-20250101-categorylinks.sql").touch()
    with pytest.raises(InputError, match="keep the files of one date"):
        titles(dumps, "Computing")


def test_from_dumps_to_a_gazetteer_and_a_corpus(run, examples):
    run("qtleap wiki domain dumps -s en --root Computing -o domain.tsv")
    run("qtleap wiki gazetteer dumps -s en -t es --domain domain.tsv -o wiki")
    assert list(read_gaz(examples / "wiki.en-es.en.gaz", examples / "wiki.en-es.es.gaz")) == [
        ("wiki_1", "Computer", "Computadora"),
        ("wiki_2", "Mouse", "Ratón"),
        ("wiki_3", "Operating system", "Sistema operativo"),
    ]
    mined = run("qtleap wiki corpus dumps -s en -t es --domain domain.tsv").out.splitlines()
    assert [[cell.split()[1] for cell in line.split("\t")[:2]] for line in mined] == [
        ["computer", "computadora"],
        ["ENIAC", "computadora"],
        ["Engelbart", "Engelbart"],
        ["operating", "sistema"],
    ]
    wrong = run("qtleap wiki gazetteer dumps -s es -t en --domain domain.tsv -o wiki", status=1)
    assert "line 2: this is for en, not es" in wrong.err


def test_an_empty_vocabulary_is_refused(examples):
    with pytest.raises(ConfigError, match="vocabulary is empty"):
        find_domain(Dump(examples / "dumps", "en"), ["Computing"], ["", "the"])


def test_an_export_cannot_serve_as_both_languages(examples):
    folder = examples / "dumps"
    next(folder.glob("eswiki*.xml")).rename(folder / "spanish.xml")
    dumps = Dump(folder, "en"), Dump(folder, "es")
    with pytest.raises(InputError, match="shows no language"), article_documents(*dumps, []):
        pass


def test_a_target_domain_keeps_only_its_articles(examples):
    (examples / "es.tsv").write_text("# qtleap wikipedia domain 1\nes\t9\t0\tComputadora\n")
    titles = linked_titles(Dump(examples / "dumps", "en"), "es", None, examples / "es.tsv")
    assert titles == [(1, "Computer", "Computadora")]
