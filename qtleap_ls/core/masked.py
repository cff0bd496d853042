"""What an engine reads for a segment, with all that is needed to restore its answer.

These are also the records of the state file, so a change here is a change of that format.
"""

from enum import IntEnum

from msgspec import Struct


class Glue(IntEnum):
    """What a span touches, where its placeholder was given a space that the source lacks."""

    NOTHING = 0
    WORD = 1
    SPAN = 2


class Slot(Struct, array_like=True, gc=False):
    """One placeholder of a masked line, and the text that it stands for."""

    placeholder: str
    kind: str
    wording: str
    left: Glue = Glue.NOTHING
    right: Glue = Glue.NOTHING
    partner: int = -1  # the slot at the other end of a tag pair
    noun: str = ""  # followed the span in the source, and comes before its placeholder


class TranslatedSlot(Slot, gc=False):
    """The slot of a span with translations, which the wording alone would not give back."""

    text: str = ""  # the span's own
    translations: dict[str, float] = {}


class Masked(Struct, array_like=True, gc=False):
    """A line for the engine. The white space `before` and `after` it never goes there."""

    line: str
    slots: list[Slot]
    size: int = 0  # of the text outside the placeholders; 0 if it has nothing to translate
    before: str = ""
    after: str = ""
    unsafe: str = ""  # characters that would break the markup that the line is written in
