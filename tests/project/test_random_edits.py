"""Random edits to a manual and its translation, with a model of what the output must then be."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import pytest

SYLLABLES = [a + b for a in "gklmnprstvz" for b in "aeiou"]


@dataclass(eq=False)
class Paragraph:
    words: list[str]
    mark: str = ""
    output: list[str] | None = None  # its paragraphs in the output, once it is translated
    notes: list[str] = field(default_factory=list)


class Manual:
    def __init__(self, seed):
        self.random = Random(seed)
        self.pages = {f"{n}.md": [self.paragraph() for _ in range(6)] for n in range(3)}

    def words(self, count):
        return ["".join(self.random.choices(SYLLABLES, k=3)) for _ in range(count)]

    def paragraph(self):
        mark = self.random.choice(["", "", "## ", "- "])
        return Paragraph(self.words(self.random.randint(8, 16)), mark)

    def pick(self):
        page = self.random.choice(list(self.pages.values()))
        return page, self.random.randrange(len(page))

    def put(self, paragraph):
        page, _ = self.pick()
        page.insert(self.random.randint(0, len(page)), paragraph)

    def edit_source(self):
        page, at = self.pick()
        old = page[at]
        match self.random.choice(["insert", "delete", "move", "reword", "split", "rename"]):
            case "insert":
                self.put(self.paragraph())
            case "delete" if len(page) > 2 and not old.notes:
                del page[at]
            case "move" if len(page) > 2:
                self.put(page.pop(at))
            case "reword" if not old.notes:
                page[at] = Paragraph([*old.words[1:], *self.words(1)], old.mark)
            case "split" if len(old.words) > 9 and not old.notes:
                page[at : at + 1] = Paragraph(old.words[:5]), Paragraph(old.words[5:])
            case "rename":
                name = self.random.choice(list(self.pages))
                self.pages[f"{self.words(1)[0]}.md"] = self.pages.pop(name)

    def edit_output(self, one, drastic):
        words = one.output[0].split() if one.output else []
        match self.random.choice(["correct", "correct", "rewrap", "split", drastic]):
            case "rewrite" if words:
                one.output[0] = " ".join(self.words(len(words)))
            case "correct" if words:
                words[self.random.randrange(len(words))] = self.words(1)[0]
                one.output[0] = " ".join(words)
            case "rewrap" if words and not one.mark:
                one.output[0] = "\n".join(words)
            case "split" if len(words) > 7 and not one.mark:
                one.output[:1] = " ".join(words[:4]), " ".join(words[4:])
            case "add" if words:
                one.notes.append(" ".join(self.words(9)))
            case "delete" if not one.notes:
                one.output = []

    def paragraphs(self):
        return [one for page in self.pages.values() for one in page]

    def source(self):
        return {
            name: "\n\n".join(one.mark + " ".join(one.words) for one in page) + "\n"
            for name, page in self.pages.items()
        }

    def output(self):
        def texts(one):
            return [*(one.mark + text for text in one.output), *one.notes]

        return {
            name: "\n\n".join(text for one in page for text in texts(one))
            for name, page in self.pages.items()
        }


@pytest.mark.parametrize("seed", range(25))
def test_no_correction_is_lost_or_misplaced(files, update, seed):
    manual = Manual(seed)
    for _ in range(5):
        shutil.rmtree("en", ignore_errors=True)
        for name, text in manual.source().items():
            files[f"en/{name}"] = text
        new = [one for one in manual.paragraphs() if one.output is None]
        sent = update().sent
        assert set(sent) <= {" ".join(one.words) for one in new}
        for one in new:
            one.output = [" ".join(one.words).upper()]
        for name, text in manual.output().items():
            assert files[f"de/{name}"].strip() == text
        for path in Path("de").glob("[!.]*.md"):  # one that stays has work that has no other place
            if path.name not in manual.pages:
                path.unlink()

        # One kind a round: a deletion beside an addition cannot be told from a rewriting.
        drastic = manual.random.choice(["add", "delete", "rewrite"])
        for one in manual.random.sample(manual.paragraphs(), 6):
            manual.edit_output(one, drastic)
        for name, text in manual.output().items():
            files[f"de/{name}"] = text + "\n"
        for _ in range(4):
            manual.edit_source()


def edit_list(random, items, new, changed):
    at = random.randrange(len(items))
    match random.choice(["insert", "delete", "move", "reword", "reword"]):
        case "insert":
            items.insert(at, new)
        case "delete" if len(items) > 4:
            del items[at]
        case "move":
            items.insert(random.randrange(len(items)), items.pop(at))
        case "reword":
            items[at] = changed(items[at])


@pytest.mark.parametrize("seed", range(25))
def test_paragraphs_that_are_much_alike_while_both_files_are_reordered(files, update, seed):
    random, names = Random(seed), (f"{a}{b}{b}{a}" for a in SYLLABLES for b in SYLLABLES[::7])
    names = iter(random.sample(list(names), 200))

    def sentence():
        return f"This paragraph tells all about {next(names)} and how to use it."

    source, corrections = [sentence() for _ in range(10)], {}
    for _ in range(6):
        files["a.md"] = "\n\n".join(source) + "\n"
        update("a.md", "b.md")
        output = files["b.md"].strip().split("\n\n")
        for old, correction in corrections.items():
            assert output.count(correction) == (old in source)
        corrections = {old: text for old, text in corrections.items() if old in source}
        for _ in range(3):
            edit_list(random, output, f"Anmerkung {next(names)}", lambda text: text + " Gut so.")
        corrections = {
            old: text for old in source for text in output if text.startswith(old.upper() + " ")
        }
        files["b.md"] = "\n\n".join(output) + "\n"
        for _ in range(3):
            edit_list(random, source, sentence(), lambda text: sentence())
