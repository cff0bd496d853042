"""Updates of Markdown, HTML and text, after what people and git do to them."""

import os
import shutil
from pathlib import Path
from random import Random

import pytest

from qtleap_ls import InputError

SOURCE, OUTPUT, LOCK = "en/a.md", "de/a.md", "de/.a.md.qtleap.lock"
FIRST = "Open the window before you start to paint. Cover the floor with paper."
PAGE = f"""---
title: Painting
weight: 1
---

# Guide

{FIRST}

Close the door.

- Brush
- Ladder

```sh
# mix it
stir --well
```

Wash your hands afterwards.
"""


@pytest.fixture
def page(files, update):
    files[SOURCE] = PAGE
    update()
    return files


def test_a_second_run_asks_nothing_and_changes_no_byte(page, update):
    before = page.all()
    assert update().sent == []
    assert page.all() == before


EDITS = {
    "correction": ("CLOSE THE DOOR.", "Schließe *die* [Tür](/de/tür)."),
    "rewrapping": ("PAINT. COVER", "PAINT.\nCOVER"),
    "split": ("PAINT. COVER THE FLOOR", "PAINT.\n\nCOVER DEN BODEN"),
    "merge": ("PAPER.\n\nCLOSE", "PAPER, und CLOSE"),
    "addition": ("DOOR.\n", "DOOR.\n\n> Anmerkung der Übersetzerin.\n"),
    "deletion": ("CLOSE THE DOOR.\n\n", ""),
    "order": ("- BRUSH\n- LADDER", "- LADDER\n- BRUSH"),
    "front matter": ("title: PAINTING", "title: Streichen"),
    "comment in code": ("# mix it", "# mischen"),
    "markup": ("# GUIDE", "## GUIDE ##"),
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("edit", EDITS)
def test_what_people_do_stays_while_the_source_changes(page, update, edit, newline):
    page.edit(OUTPUT, *EDITS[edit])
    expected = page[OUTPUT].replace("weight: 1", "weight: 2").replace("HANDS", "FACE")
    page.edit(SOURCE, "weight: 1", "weight: 2", "hands", "face")
    page[SOURCE] += "\nRest.\n"
    for name in SOURCE, OUTPUT, LOCK:
        page[name] = page[name].replace("\n", newline)
    assert update().sent == ["Wash your face afterwards.", "Rest."]
    assert page[OUTPUT] == (expected + "\nREST.\n").replace("\n", newline)
    before = page.all()
    assert (update().told, page.all()) == ([], before)


def test_a_rewrapped_source_is_the_same_source(page, update):
    before = page[OUTPUT]
    page.edit(SOURCE, "paint. Cover", "paint.\nCover")
    assert (update().sent, page[OUTPUT]) == ([], before)


def test_a_correction_is_shown_when_its_source_changes_and_returns_with_it(page, update):
    page.edit(OUTPUT, "CLOSE THE DOOR.", "Tür zu.")
    page.edit(SOURCE, "Close the door.", "Close the gate.")
    assert update().told == [("correction-replaced", "Tür zu.")]
    assert "CLOSE THE GATE." in page[OUTPUT] and "Tür" not in page[OUTPUT]
    page.edit(SOURCE, "gate", "door")
    assert update().sent == []
    assert "\n\nTür zu.\n\n" in page[OUTPUT]


def test_a_correction_takes_a_new_link_and_number(files, update):
    files[SOURCE] = "Get [version 12](old.md) from https://a.example/x today.\n"
    update()
    files[OUTPUT] = old = "Hol heute von https://a.example/x die [Fassung 12](old.md).\n"
    files[SOURCE] = "Get [version 13](new.md) from https://a.example/y today.\n"
    done = update()
    assert (done.sent, done.told) == ([], [("memory", ""), ("correction-replaced", old.strip())])
    assert files[OUTPUT] == "Hol heute von https://a.example/y die [Fassung 13](new.md).\n"


def test_a_translated_title_is_shown_when_the_title_changes(page, update):
    page.edit(OUTPUT, "title: PAINTING", "title: Streichen")
    page.edit(SOURCE, "title: Painting", "title: Varnishing")
    assert update().told == [("correction-replaced", "Streichen")]


def test_both_halves_of_a_split_paragraph_go_when_it_changes(page, update):
    page.edit(OUTPUT, *EDITS["split"])
    page.edit(SOURCE, FIRST, "Open the window before you paint.")
    [(_, old)] = update().told
    assert old.startswith("OPEN") and "BODEN" in old and "BODEN" not in page[OUTPUT]


def test_merged_paragraphs_stay_and_are_flagged_until_someone_sees_to_them(page, update):
    page.edit(OUTPUT, *EDITS["merge"])
    page.edit(SOURCE, "window", "skylight")
    for _ in range(2):
        assert [code for code, _ in update().told if code != "match-unsure"] == ["old-text-left"]
        assert "SKYLIGHT" in page[OUTPUT] and "und CLOSE THE DOOR." in page[OUTPUT]
    page.edit(OUTPUT, FIRST.upper()[:-1] + ", und ", "")
    assert update().told == []


def test_a_correction_moves_into_a_quote_and_out_with_its_note(page, update):
    page.edit(OUTPUT, "CLOSE THE DOOR.", "CLOSE THE\nTür.\n\nEine Anmerkung.")
    page.edit(
        SOURCE, "Close the door.\n\n", "", "afterwards.\n", "afterwards.\n\n> Close the door.\n"
    )
    assert update().sent == []
    assert page[OUTPUT].endswith("AFTERWARDS.\n\n> CLOSE THE\n> Tür.\n\nEine Anmerkung.\n")
    page.edit(SOURCE, "> Close", "## Close")
    update()
    assert "\n\n## CLOSE THE Tür.\n\n" in page[OUTPUT]


def test_equal_paragraphs_keep_their_own_corrections(files, update):
    one, two = "# Cats\n\nFeed it.\n\nStop.\n", "# Dogs\n\nFeed it.\n\nStop.\n"
    files[SOURCE] = f"{one}\n{two}"
    update()
    files.edit(OUTPUT, "FEED IT.", "Füttere sie.", "FEED IT.", "Füttere ihn.")
    files[SOURCE] = f"{two}\n{one}"
    assert update().sent == []
    assert files[OUTPUT] == "# DOGS\n\nFüttere ihn.\n\nSTOP.\n\n# CATS\n\nFüttere sie.\n\nSTOP.\n"
    files[SOURCE] = one
    assert update().told == [("correction-removed", "Füttere ihn.")]
    assert files[OUTPUT] == "# CATS\n\nFüttere sie.\n\nSTOP.\n"


def test_a_paragraph_that_a_person_moved_stays_apart_from_a_new_one(files, update):
    files[SOURCE] = "One\n\nTwo\n\nThree\n"
    update()
    files[OUTPUT] = "TWO\n\nTHREE\n\nONE\n"
    files[SOURCE] += "\nFour\n"
    update()
    assert files[OUTPUT] == "TWO\n\nTHREE\n\nFOUR\n\nONE\n"


def test_a_heading_keeps_its_correction_when_it_gets_an_anchor(page, update):
    page.edit(OUTPUT, "GUIDE", "Anleitung")
    page[SOURCE] += "\nSee [this](#guide).\n"
    done = update()
    assert (len(done.sent), done.told) == (1, [])
    assert '# Anleitung<a id="guide"></a>\n' in page[OUTPUT]


def test_a_new_row_stays_in_its_table(files, update):
    files[SOURCE] = "| Name | Use |\n| --- | --- |\n| `a` | First one |\n\nEnd.\n"
    update()
    files.edit(OUTPUT, "FIRST ONE |\n", "Erster    |\n\nEine Anmerkung.\n")
    files.edit(SOURCE, "one |\n", "one |\n| `b` | Second |\n")
    update()
    rows = "| `a` | Erster    |\n| `b` | SECOND |\n"
    assert files[OUTPUT] == f"| NAME | USE |\n| --- | --- |\n{rows}\nEine Anmerkung.\n\nEND.\n"


@pytest.mark.parametrize("gap", ["", "\n  "])
def test_html(files, update, gap):
    html = '<html lang="en">|<ul>|<li>One</li>|<li>Two</li>|</ul>|'
    html += '<img alt="A cat" src="a.png">|<p>End</p>'
    files["en/a.html"] = html.replace("|", gap)
    update()
    files.edit(
        "de/a.html",
        "TWO",
        "Zwei <b>Stück</b>",
        "A CAT",
        "Eine Katze",
        "END</p>",
        "END</p><p>Gruß</p>",
    )
    files.edit(
        "en/a.html",
        f"<li>One</li>{gap}",
        "",
        "Two</li>",
        f"Two</li>{gap}<li>Three</li>",
        "a.png",
        "b.png",
    )
    assert update().sent == ["Three"]
    expected = '<html lang="de">|<ul>|<li>Zwei <b>Stück</b></li>|<li>THREE</li>|</ul>|'
    expected += '<img alt="Eine Katze" src="b.png">|<p>END</p><p>Gruß</p>'
    assert files["de/a.html"] == expected.replace("|", gap)


def test_text_in_a_folder(files, update):
    files["en/a.txt"] = "One\n\n  Two\nThree"
    update()
    files.edit("de/a.txt", "TWO", "Zwei")
    files["en/a.txt"] = "Zero\nOne\n\n  Two\n"
    assert update().sent == ["Zero"]
    assert files["de/a.txt"] == "ZERO\nONE\n\n  Zwei\n"


@pytest.mark.parametrize("moved", [[SOURCE], [SOURCE, OUTPUT]])
def test_a_renamed_file_keeps_everything(page, update, moved):
    for edit in "addition", "front matter", "split":
        page.edit(OUTPUT, *EDITS[edit])
    before = page[OUTPUT]
    for name in moved:
        os.renames(name, name.replace("a.md", "new/b.md"))
    assert update().sent == []
    assert page["de/new/b.md"] == before
    assert sorted(page.all()) == ["de/new/.b.md.qtleap.lock", "de/new/b.md", "en/new/b.md"]


def test_a_paragraph_takes_its_correction_to_another_file(page, update):
    page.edit(OUTPUT, "CLOSE THE DOOR.", "Tür zu.")
    page.edit(SOURCE, "Close the door.\n\n", "")
    page["en/b.md"] = "# Doors\n\nClose the door.\n"
    done = update()
    assert (done.sent, done.told, done.counts["reused"]) == (["Doors"], [], 1)
    assert page["de/b.md"] == "# DOORS\n\nTür zu.\n" and "Tür" not in page[OUTPUT]


def test_a_page_goes_with_its_source_unless_it_is_corrected(page, update):
    page["en/b.md"], page["en/c.md"] = "Spare.\n", "Other.\n"
    update()
    page.edit(OUTPUT, "GUIDE", "Anleitung")
    os.remove(SOURCE), os.remove("en/b.md")
    assert update().left_out == {Path(OUTPUT): "its source is gone"}
    assert sorted(os.listdir("de")) == [".a.md.qtleap.lock", ".c.md.qtleap.lock", "a.md", "c.md"]


def test_a_deleted_page_gets_new_drafts_and_its_corrections(page, update):
    page.edit(OUTPUT, "GUIDE", "Anleitung")
    update()
    os.remove(OUTPUT)
    assert "Guide" not in update(engine=str).sent
    assert page[OUTPUT] == PAGE.replace("Guide", "Anleitung")


def test_a_page_without_a_lock_file_is_refused_and_can_be_adopted(page, update):
    os.remove(LOCK)
    page.edit(OUTPUT, "GUIDE", "Anleitung", "\nWASH YOUR HANDS AFTERWARDS.\n", "")
    before = page.all()
    with pytest.raises(InputError, match=r"de/a.md exists.*--adopt.*--overwrite"):
        update()
    assert page.all() == before
    assert update(mode="adopt").sent == ["Wash your hands afterwards."]
    page.edit(SOURCE, "# Guide", "# Manual")
    assert update().told == [("correction-replaced", "Anleitung")]


def test_overwriting_shows_the_corrections_that_it_replaces(page, update):
    before = page[OUTPUT]
    page.edit(OUTPUT, "GUIDE", "Anleitung")
    assert update(mode="overwrite").told == [("correction-removed", "Anleitung")]
    assert page[OUTPUT] == before and "Anleitung" in page[LOCK]


def test_an_old_lock_file_repeats_no_paragraph(page, update):
    old = page[LOCK]
    page.edit(SOURCE, "Close the door.", "Close the gate.\n\nSweep the whole room twice.")
    update()
    page.edit(OUTPUT, "TWICE", "zweimal")
    before, page[LOCK] = page[OUTPUT], old
    assert (update().told, page[OUTPUT]) == ([], before)


def test_what_both_files_gain_at_one_place_is_kept_whole(page, update):
    own, new = "Eine Anmerkung.\n\n```\nls\n```\n\n", "Rest.\n\n```\nsleep\n```\n\n"
    page.edit(OUTPUT, "- BRUSH", own + "- BRUSH")
    page.edit(SOURCE, "- Brush", new + "- Brush")
    assert update().told == [("added-twice", "Rest.")]
    assert f"DOOR.\n\n{own}{new.replace('Rest', 'REST')}- BRUSH" in page[OUTPUT]


def test_an_output_that_is_older_than_its_lock_file_is_flagged(page, update):
    old = page[OUTPUT]
    page.edit(SOURCE, "door", "gate")
    update()
    page[OUTPUT] = old
    assert update().told == [("output-reverted", "Close the gate.")]


@pytest.mark.parametrize(
    "damage", [lambda text: text[:-90], lambda text: "", lambda text: text[:-9]]
)
def test_a_damaged_lock_file_is_refused(page, update, damage):
    page[LOCK] = damage(page[LOCK])
    with pytest.raises(InputError, match=r"lock file is damaged.*--adopt"):
        update()


def test_another_source_is_refused(page, update):
    page["other.md"] = "Something else.\n"
    with pytest.raises(InputError, match=r"this translates en/a\.md"):
        update("other.md", OUTPUT)


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_two_branches_merge(page, update, run, need, style):
    need(shutil.which("git"), "git")
    git = f"git -c user.name=n -c user.email=n@example.org -c merge.conflictStyle={style}"
    run(f"git init -qb main && git add . && {git} commit -qm a && git checkout -qb other")
    page.edit(OUTPUT, "BRUSH", "Pinsel", "CLOSE THE DOOR.", "Tür zu.")
    update()
    run(f"{git} commit -qam b && git checkout -q main")
    page.edit(OUTPUT, "CLOSE THE DOOR.", "Schließe die Tür.")
    page.edit(SOURCE, "hands", "face")
    update()
    run(f"{git} commit -qam c && {git} merge other", status=1)
    with pytest.raises(InputError, match="git has marked a conflict"):
        update()
    ours = run(f"git show main:{OUTPUT}").out
    page[OUTPUT] = expected = ours.replace("BRUSH", "Pinsel").replace("Schließe die Tür", "Tür zu")
    assert "<<<<<<<" in page[LOCK]
    done = update()
    assert (done.sent, done.told, page[OUTPUT]) == ([], [], expected)
    assert "<<<<<<<" not in page[LOCK]


@pytest.mark.parametrize("renames", range(3))
def test_a_run_may_be_killed_at_any_rename(page, update, monkeypatch, renames):
    class KilledError(Exception):
        pass

    def replace(path, target, real=Path.replace, done=[]):  # noqa: B006
        if len(done) == renames + 1:  # the first one only finishes the new output's own file
            raise KilledError
        done.append(path)
        return real(path, target)

    page.edit(OUTPUT, "GUIDE", "Anleitung")
    page.edit(SOURCE, "Close the door.", "Lock up.\n\nLeave.")
    with monkeypatch.context() as patch, pytest.raises(KilledError):
        patch.setattr(Path, "replace", replace)
        update()
    page.edit(OUTPUT, "BRUSH", "Pinsel")
    assert update().told == []
    assert (
        "# Anleitung\n" in page[OUTPUT]
        and "PAPER.\n\nLOCK UP.\n\nLEAVE.\n\n- Pinsel" in page[OUTPUT]
    )
    assert sorted(page.all()) == [LOCK, OUTPUT, SOURCE]


def test_a_correction_made_during_the_run_is_not_replaced(page, update):
    def engine(line):
        page.edit(OUTPUT, "GUIDE", "Anleitung")
        return line

    page.edit(SOURCE, "door", "gate")
    with pytest.raises(InputError, match="changed during this run"):
        update(engine=engine)
    assert "Anleitung" in page[OUTPUT]


@pytest.mark.parametrize("seed", range(15))
def test_a_rerun_changes_no_lock_file_however_the_page_was_reordered(files, update, seed):
    random = Random(seed)
    files[SOURCE] = PAGE + "\n- Paint\n\n    Stir it.\n\n    Stir it.\n\n```sh\nstir --well\n```\n"
    update()
    for _ in range(3):
        blocks = files[OUTPUT].strip().split("\n\n")
        files[OUTPUT] = page = "\n\n".join(random.sample(blocks, len(blocks))) + "\n"
        update()
        before = files.all()
        assert (update().told, files.all(), files[OUTPUT]) == ([], before, page)


def test_a_lock_file_says_nothing_twice(page):
    lines = page[LOCK].splitlines()
    assert '{"source":{"text":"Guide","head":"# ","margin":"  "},"target":"GUIDE"}' in lines
    assert '{"copy":"stir --well"}' in lines


@pytest.mark.parametrize(
    "line", ["[]", "{}", '{"source":1}', '{"copy":{"text":2}}', '{"copy":"a","added":3}']
)
def test_a_line_that_is_no_record_is_named(page, update, line):
    page.edit(LOCK, '{"copy":"stir --well"}', line)
    with pytest.raises(InputError, match=r"line \d+: this lock file is damaged"):
        update()


@pytest.mark.parametrize(
    ("source", "correction", "stays"),
    [
        ("Close the gate.", "Bitte CLOSE THE GATE!", True),
        ("Close the door 2 times.", "Tür 2 TIMES zu.", True),
        ("Close the [door](a.md).", "Die [Tür](a.md) zu.", True),
        ("Close the gate.", "Bitte CLOSE THE DOOR!", False),
        ("Close the gate.", "CLOSE THE DOOR, THE GATE!", False),
        ("Close the red gate.", "CLOSE THE GATE!", False),
        ("Close door.", "Tür zu.", False),
    ],
)
def test_a_translation_that_was_changed_with_its_source_stays(
    page, update, source, correction, stays
):
    page.edit(SOURCE, "Close the door.", source)
    page.edit(OUTPUT, "CLOSE THE DOOR.", correction)
    told = ("changed-together", source) if stays else ("correction-replaced", correction)
    assert (update().told, correction in page[OUTPUT]) == ([told], stays)
    assert ('"retired"' in page[LOCK]) != stays
    assert update().told == []


def test_a_checkout_without_the_lock_file_gives_no_paragraph_anothers_text(page, update):
    old = page[SOURCE], page[OUTPUT]
    page.edit(SOURCE, "door", "gate")
    update()
    page[SOURCE], page[OUTPUT] = old
    assert update(engine=lambda line: line[::-1]).told == []
    page.edit(SOURCE, "door", "gate")
    update()
    assert "CLOSE THE GATE." in page[OUTPUT]
