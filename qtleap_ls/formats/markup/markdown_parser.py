"""markdown-it, taught the common extensions, and to remember how inline markup was spelled."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .html import TEMPLATE_STATEMENT, TEMPLATE_VALUE

Rule = Callable[[StateInline, bool], bool]

MAX_NESTING = 40

_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
# Footnotes, wiki links, formulas, roles, templates, attribute lists and JSX tags.
_EXTENSION = re.compile(
    rf"""\[\^[^\[\]\s]++\](?!\() | \[\[[^\[\]]++\]\](?![(\[]) | \$\$[^$]++\$\$
    | (?<!\w)\$(?![\s\d]|[A-Z_]{{2}}|[({{])[^$`\n]++(?<!\s)\$(?!\w)
    | \{{[\w:-]++\}}`[^`]++` | {TEMPLATE_VALUE} | {TEMPLATE_STATEMENT}
    | \{{(?::|\ ?[.\#][a-z])[^{{}}]*+\}}
    | <[A-Z][\w.]*+\s[^<>{{}}]*+(?:{_BRACES}[^<>{{}}]*+)++>""",
    re.VERBOSE | re.DOTALL,
)
_VERBATIM = re.compile(
    r"\$\$(?=\s*$|\\begin) | \{(?:%-?|\{[<%])\s*(?P<name>highlight|codeblock|comment|mermaid)\b",
    re.VERBOSE,
)
_INLINE_MARK = re.compile(r"[\n\\`*_~\[<&${]")  # all inline markup has one of these
_CONTAINER = re.compile(r"""(?:!!!|\?\?\?\+?) +\w|===[!+]? +"|\[\^[^\]\s]+\]:""")


def parse_blocks(text: str, env: dict[str, Any]) -> list[Token]:
    """The block tokens of a text. Its link definitions are added to `env`."""
    return _parser().parse(text, env)


def parse_inline(text: str, env: dict[str, Any]) -> list[Token]:
    if text and not _INLINE_MARK.search(text):
        return [Token("text", "", 0, content=text)]
    return _parser().inline.parse(text, _parser(), env, [])


@cache
def _parser() -> MarkdownIt:
    """CommonMark with GitHub's tables and strikethrough. Inline content is parsed on demand."""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    parser.enable(["table", "strikethrough"]).disable(["inline", "text_join"])
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    interrupts: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    parser.block.ruler.before("fence", "verbatim", _verbatim, interrupts)
    parser.block.ruler.before("fence", "container", _container, interrupts)
    ruler = parser.inline.ruler
    ruler.before("link", "extension", _extension)
    ruler.at("link", _with_label(rules_inline.link, 0))
    ruler.at("image", _with_label(rules_inline.image, 1))
    ruler.at("escape", _with_raw(rules_inline.escape))
    ruler.at("backticks", _with_raw(rules_inline.backtick))
    ruler.at("autolink", _autolink)
    parser.parse("a")  # the rule chains are built on first use, which threads must not share
    parser.inline.parse("a", parser, {}, [])
    return parser


def _opener(pattern: re.Pattern[str], state: StateBlock, line: int) -> re.Match[str] | None:
    start = state.bMarks[line] + state.tShift[line]
    return (
        None if state.is_code_block(line) else pattern.match(state.src, start, state.eMarks[line])
    )


def _verbatim(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Skip a formula or a template's code, which ends with its container as a fence does."""
    found = _opener(_VERBATIM, state, first)
    if found and silent and not found["name"]:
        return False  # within a paragraph, `$$` may as well end a formula
    if found and not silent:
        closer = re.compile(rf"(?:\bend|/ ?){found['name']}\b" if found["name"] else r"\$\$")
        line, start = first, found.end()
        while not closer.search(state.src, start, state.eMarks[line]) and line + 1 < end:
            if not state.isEmpty(line + 1) and state.sCount[line + 1] < state.blkIndent:
                break
            line, start = line + 1, state.bMarks[line + 1]
        state.line = line + 1
    return bool(found)


def _container(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read the indented body of an admonition, a tab or a footnote, which is no code."""
    found = _opener(_CONTAINER, state, first)
    if found and not silent:
        state.push("container_open", "", 1).map = [first, first + 1]
        state.blkIndent += 4
        rules_block.paragraph(state, first, end, False)
        state.md.block.tokenize(state, state.line, end)
        state.blkIndent -= 4
        state.push("container_close", "", -1)
    return bool(found)


def _with_raw(rule: Rule) -> Rule:
    def recording(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if len(state.tokens) > count:
            state.tokens[-1].meta["raw"] = state.src[start : state.pos]
        return matched

    return recording


def _with_label(rule: Rule, bracket: int) -> Rule:
    def recording(state: StateInline, silent: bool) -> bool:
        start = state.pos + bracket
        matched = rule(state, silent)
        if matched and not silent:
            end = state.md.helpers.parseLinkLabel(state, start)
            spelling = {"label": state.src[start + 1 : end], "raw": state.src[end : state.pos]}
            state.tokens[-1].meta = spelling
        return matched

    return recording


def _autolink(state: StateInline, silent: bool) -> bool:
    start = state.pos
    return rules_inline.autolink(state, True) and _keep(state, silent, start, state.pos)


def _extension(state: StateInline, silent: bool) -> bool:
    found = _EXTENSION.match(state.src, state.pos, state.posMax)
    # While the parser looks for the end of a link's label, a bracket would be taken for a link.
    if not found or (silent and found[0].startswith("[")):
        return False
    return _keep(state, silent, *found.span())


def _keep(state: StateInline, silent: bool, start: int, end: int) -> bool:
    if not silent:
        state.push("kept", "", 0).content = state.src[start:end]
    state.pos = end
    return True
