import json
import os
import shutil

import pytest
import sacrebleu
from lxml import html

from qtleap_ls.evaluation.batches import BATCH_SIZE
from qtleap_ls.evaluation.metrics import evaluate

SOURCE = [f"Open the folder /etc/app{n} and read line {n} of it." for n in range(20)]
REFERENCE = [f"OPEN THE ORDNER /etc/app{n} AND READ LINE {n} OF IT." for n in range(20)]
ENGINE = [line.upper() for line in SOURCE]
OPTIONS = "-s en -t de --glossary terms.csv --ref ref"


@pytest.fixture(autouse=True)
def files(tmp_path):
    for name, lines in {"source": SOURCE, "ref": REFERENCE, "engine": ENGINE}.items():
        (tmp_path / name).write_text("\n".join(lines) + "\n")
    (tmp_path / "terms.csv").write_text("en,de\nfolder,ORDNER\n")


def test_eval_agrees_with_sacrebleu(run):
    scores = json.loads(run("qtleap eval --ref ref engine --json").out)["engine"]
    assert scores["BLEU"]["score"] == sacrebleu.corpus_bleu(ENGINE, [REFERENCE]).score
    assert scores["chrF"]["score"] == sacrebleu.corpus_chrf(ENGINE, [REFERENCE]).score
    assert scores["TER"]["score"] == pytest.approx(10)  # one word of ten, case aside
    assert "tok:13a" in scores["BLEU"]["signature"]
    assert list(scores) == ["BLEU", "chrF", "TER", "NIST", "METEOR"]


def test_eval_tests_against_the_first_and_counts_terms_and_spans(run):
    scores = json.loads(run(f"qtleap eval {OPTIONS} --input source engine ref engine --json").out)
    first, better, same = scores.values()
    assert (first["BLEU"]["p"], same["BLEU"]["p"]) == (None, 1) and better["BLEU"]["p"] < 0.01
    assert [first[name]["score"] for name in ("terms", "spans")] == [0, 0]
    assert [better[name]["score"] for name in ("terms", "spans")] == [100, 100]
    assert better["NIST"]["score"] > first["NIST"]["score"] > 0


def test_meteor_matches_stems():
    def meteor(language):
        scores = evaluate({"a": ["Dateien"]}, [["Datei"]], language=language, metrics=["METEOR"])
        return scores["a"]["METEOR"].score

    assert (meteor("de"), meteor("")) == (50, 0)


def test_empty_translations_score_nothing():
    scores = evaluate({"a": [""]}, [["two words"]])["a"]
    assert [scores[name].score for name in ("BLEU", "NIST", "METEOR")] == [0, 0, 0]


def test_files_that_do_not_match_are_refused(run):
    assert "line for line" in run("head -n 3 engine | qtleap eval --ref ref -", status=1).err
    assert "need --input" in run(f"qtleap eval {OPTIONS} engine", status=2).err


def test_ablate_prints_table_23_and_asks_each_line_once(run, tmp_path):
    table = run(f"qtleap ablate {OPTIONS} source --engine 'tee -a seen | tr a-z A-Z'").out
    rows = {row[:13].strip(): row[13:].split() for row in table.split("\n\n")[0].splitlines()}
    assert list(rows)[1:] == [
        "engine alone",
        "Δ HideIT",
        "Δ Glossary",
        "Δ all blocks",
        "all blocks",
    ]
    assert rows["all blocks"][:2] == ["100.00", "0.001"]
    assert rows["Δ HideIT"][-2:] == ["+0.00", "+100.00"]
    assert rows["Δ Glossary"][-2:] == ["+100.00", "+0.00"]
    seen = (tmp_path / "seen").read_text().splitlines()
    assert len(seen) == len(set(seen)) == 4 * len(SOURCE) + 1  # and the term alone


def test_text_stays_text_on_the_page_in_a_browser(run, tmp_path, need):
    need(shutil.which("chromium"), "chromium")
    line = "Open /etc/a <script>document.title = 'ran'</script><img src=x> &amp; \x01 now"
    (tmp_path / "source").write_text(line + "\n")
    (tmp_path / "ref").write_text(line + "\n")
    run("qtleap ablate -s en -t de --ref ref source --engine 'tr a-z A-Z' --html page.html")
    flags = "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync" + " --no-sandbox" * (os.geteuid() == 0)
    browser = f"chromium --headless {flags} --user-data-dir=profile --dump-dom"
    page = html.fromstring(run(f"{browser} file://{tmp_path}/page.html").out)
    assert page.findtext(".//title") == "Translation quality"
    assert not page.xpath("//script | //img | //link")
    assert line.replace("\x01", "␁") in [cell.text_content() for cell in page.xpath("//td")]
    assert "/etc/a" in page.xpath("//mark/text()") and page.xpath("//div[@class='gain']")


def test_probe_names_the_style_that_survives(run):
    engine = r"""sed -E 's/(xx|XQ|Zq)[A-Za-z0-9]*//g' | tr -d '_{}<'"""
    report = json.loads(run(f'qtleap probe --json --style "@{{n}}" --engine "{engine}"').out)
    shares = {row["style"]: row["recognised"] for row in report["styles"]}
    assert report["best"] == "brackets"
    assert (shares["default"], shares["brackets"], shares["@{n}"]) == (0, 1, 1)


def test_ablate_and_probe_add_up_their_batches(run, tmp_path):
    size = BATCH_SIZE + 2000
    (tmp_path / "long").write_text("".join(f"{line}\n" for line in SOURCE) * (size // len(SOURCE)))
    engine = "--engine 'tee -a seen | tr a-z A-Z'"
    scores = json.loads(
        run(f"qtleap ablate -s en -t de --ref long long {engine} -m spans --json").out
    )
    assert scores["all blocks"]["spans"]["signature"].startswith(f"spans:{size}|")
    seen = (tmp_path / "seen").read_text().splitlines()
    assert len(seen) == len(set(seen))
    report = json.loads(run("qtleap probe --json --engine cat long").out)
    assert {(row["placeholders"], row["intact"]) for row in report["styles"]} == {(size, 1)}
