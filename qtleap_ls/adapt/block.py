"""The PostEdit block: the engine's words become those that the user's translators would choose."""

from ..core.block import Block
from ..core.document import Document, Problem, Segment
from ..core.errors import ConfigError
from ..core.files import StrPath
from ..formats.languages import same_language
from .edit import post_edit
from .model import Model
from .rewrite import Edit


class PostEdit(Block):
    """Correct the engine's translations with a model that `qtleap adapt` has learned.

    It leaves alone what a person or a memory translated. Each edit is a note, `post-edited`.

    model: the model's file.
    """

    requires = ("translation",)
    reads = ("model",)

    def __init__(self, model: StrPath) -> None:
        self.path, self.model = model, Model.load(model)

    def process(self, doc: Document) -> Document:
        self._check_languages(doc)
        targets = doc.texts("target")
        drafts = [pair for pair in zip(doc, targets, strict=True) if _is_from_engine(pair[0])]
        edited = post_edit(self.model, ((segment.source, draft) for segment, draft in drafts))
        for (segment, _), (target, edits) in zip(drafts, edited, strict=True):
            if edits:
                segment.target, segment.alignment = target, []
                segment.problems += map(_note, edits)
        return doc

    def _check_languages(self, doc: Document) -> None:
        for given, own in zip(doc.languages, self.model.languages, strict=True):
            # The pipe of an earlier release did not note its languages.
            if given not in ("", "und") and not same_language(given, own):
                pairs = (" to ".join(pair) for pair in (self.model.languages, doc.languages))
                raise ConfigError(
                    "{} post-edits {}, and not {}; learn another".format(self.path, *pairs)
                )


def _is_from_engine(segment: Segment) -> bool:
    codes = {problem.code for problem in segment.problems}
    return segment.state != "final" and codes.isdisjoint(("memory", "untranslated"))


def _note(edit: Edit) -> Problem:
    old, new = edit
    what = f"became {new!r}" if old and new else "was removed" if old else "was added"
    return Problem(f"{what} in post-editing", old or new, code="post-edited", severity="note")
