"""The kinds of span, and what each does. A block may invent a kind, which behaves as `keep`."""

from typing import NamedTuple

URL, MAIL, PATH, FILE = "url", "mail", "path", "file"
COMMAND, OPTION, CODE, KEEP, EMOJI = "command", "option", "code", "keep", "emoji"
FORMAT, VARIABLE = "format", "variable"  # `%s`; `{name}` or `$HOME`
ENTITY, TAG, ICU = "entity", "tag", "icu"  # `&lt;`; `<b>` or `**`; `{n, plural, one {`
BREAK, LOOKALIKE = "break", "lookalike"  # a line break or tab; text that looks like a placeholder
LABEL, PRODUCT, TERM, NAME = "label", "product", "term", "name"


class Kind(NamedTuple):
    """What a span of one kind does."""

    placeholder: str = "CODE"  # its class in a placeholder: the `URL` of `xxxURL1xxx`
    is_structure: bool = False  # it arranges the text, and is no word of a sentence
    nests: bool = False  # it must stay inside the same pairs of tags
    is_argument: bool = False  # a program fills it in, so it may lie inside a URL or a path
    is_technical: bool = False  # doubtful words in the same line are then taken for code too
    takes_ending: bool = False  # an ending that the engine attaches is grammar, and not damage
    shown_first: bool = False  # the engine reads it, and it is hidden only if that goes wrong
    never_shown: bool = False  # the engine never reads it, not even in the last retry


class _Table(dict[str, Kind]):
    def __missing__(self, name: str) -> Kind:
        return self[KEEP]


KINDS = _Table(
    {
        URL: Kind("URL"),
        MAIL: Kind("URL"),
        PATH: Kind("PATH", is_technical=True),
        FILE: Kind("PATH"),
        COMMAND: Kind("CMD", is_technical=True),
        OPTION: Kind("CMD", is_technical=True),
        CODE: Kind(is_technical=True),
        KEEP: Kind(),
        LOOKALIKE: Kind(),
        EMOJI: Kind(takes_ending=True),
        FORMAT: Kind("VAR", is_argument=True, takes_ending=True, never_shown=True),
        VARIABLE: Kind("VAR", is_argument=True, never_shown=True),
        ENTITY: Kind(takes_ending=True, never_shown=True),
        TAG: Kind("TAG", is_structure=True, nests=True, takes_ending=True, never_shown=True),
        ICU: Kind("TAG", is_structure=True, nests=True, takes_ending=True, never_shown=True),
        BREAK: Kind("TAG", is_structure=True, takes_ending=True, never_shown=True),
        LABEL: Kind("NAME", takes_ending=True),
        NAME: Kind("NAME", takes_ending=True),
        PRODUCT: Kind("NAME", takes_ending=True, shown_first=True),
        TERM: Kind("TERM", takes_ending=True, shown_first=True),
    }
)
