"""markdown-it, taught the common extensions, and to remember how inline markup was spelled."""

import re
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers, rules_inline
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from . import markdown_blocks as blocks
from .templates import CODE_TAG, TEMPLATE_STATEMENT, TEMPLATE_VALUE
from .tex import FORMULA, IN_DOLLARS

Rule = Callable[[StateInline, bool], bool]

MAX_NESTING = 40

_TEMPLATE = f"{TEMPLATE_VALUE}|{TEMPLATE_STATEMENT}"
_INLINE_CODE = rf"{CODE_TAG}(?:(?!\{{\{{[<%]|\{{%).)*+\{{\{{[<%]\s*+/\s*+(?P=name)\s*+[>%]\}}\}}"
# Footnotes, wiki links, formulas, roles, templates, attribute lists, keys, icons and variables.
_EXTENSION = re.compile(
    rf"""\[\^[^\[\]\s]++\](?!\() | \[\[[^\[\]]++\]\](?![(\[]) | {FORMULA} | {IN_DOLLARS}
    | \{{[\w:-]++\}}`[^`]++` | {_INLINE_CODE} | (?P<template>{_TEMPLATE})
    | \{{(?::|\ ?[.\#][a-z])[^{{}}]*+\}} | (?<=[)\]])\{{\ ?[\w-]++=[^{{}}]*+\}}
    | (?<![\w+])\+\+(?:[\w-]++|"[^"+]++")(?:\+(?:[\w-]++|"[^"+]++")){{0,9}}\+\+
    | (?<![\w:]):[a-z][a-z\d_-]*+:(?!\w) | \[\w++(?:\.\w++)++\]\[\]
    | \{{[\w$]++(?:[.(\[]|\ [-+*?=&|]++\ )(?:[^{{}}\n"'`]|"[^"{{}}]*+"|'[^'{{}}]*+')*+\}}
    | \\\{{[^\s{{}}\\`*<\[]*+\\?\}}""",
    re.VERBOSE | re.DOTALL,
)
# MyST's roles that hold text, or a title before their target.
_TEXT_ROLE = re.compile(
    r"""(\{(?:guilabel|menuselection|dfn)\}`)([^`]++)(`)
    | (\{(?:ref|doc|term|download|any)\}`)([^`<]+?)(\ ?<[^`<>]++>`)""",
    re.VERBOSE,
)
_TEMPLATE_ADDRESS = re.compile(rf"[^\s(){{]*+(?:(?:{_TEMPLATE})[^\s(){{]*+)++", re.DOTALL)
_INLINE_MARK = re.compile(r"[\n\\`*_~\[<&${+]|:[a-z]")  # all inline markup has one
_CROSS_REFERENCE = re.compile(r"\]\[(\w++(?:[.-]\w++)++)\]")


def parse_blocks(text: str, env: dict[str, Any]) -> list[Token]:
    """The block tokens of a text. Its link definitions are added to `env`.

    `env` may say that the page `is_mdx`, and which of its shortcodes are `paired`.
    """
    return _parser(env.get("is_mdx", False)).parse(text, env)


def define_cross_references(text: str, env: dict[str, Any]) -> None:
    """`[text][package.name]` is a link, though mkdocstrings defines it and not the page."""
    for name in _CROSS_REFERENCE.findall(text):
        env.setdefault("references", {}).setdefault(name.upper(), {"href": "", "title": ""})


def parse_inline(text: str, env: dict[str, Any]) -> list[Token]:
    if text and not _INLINE_MARK.search(text):
        return [Token("text", "", 0, content=text)]
    parser = _parser(env.get("is_mdx", False))
    return parser.inline.parse(text, parser, env, [])


@cache
def _parser(is_mdx: bool = False) -> MarkdownIt:
    """CommonMark with GitHub's tables and strikethrough. Inline content is parsed on demand."""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    parser.enable(["table", "strikethrough"]).disable(["inline", "text_join"])
    if is_mdx:
        parser.disable("code")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    own_helpers = vars(helpers) | {"parseLinkDestination": _destination}
    parser.helpers = SimpleNamespace(**own_helpers)  # type: ignore[assignment]
    interrupts: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    parser.block.ruler.before("table", "imports", blocks.imports)
    for rule in blocks.verbatim, blocks.container, blocks.directive, blocks.settings:
        parser.block.ruler.before("fence", rule.__name__, rule, interrupts)
    parser.block.ruler.before("html_block", "tags", blocks.tags, interrupts)
    parser.block.ruler.at("html_block", blocks.html_block, {"alt": interrupts["alt"][:3]})
    ruler = parser.inline.ruler
    ruler.before("escape", "role", _text_role)
    ruler.before("escape", "extension", _extension)
    ruler.before("escape", "jsx", _jsx)
    ruler.at("link", _with_label(rules_inline.link, 0))
    ruler.at("image", _with_label(rules_inline.image, 1))
    ruler.at("escape", _with_raw(rules_inline.escape))
    ruler.at("backticks", _with_raw(rules_inline.backtick))
    ruler.at("autolink", _autolink)
    parser.parse("a")  # the rule chains are built on first use, which threads must not share
    parser.inline.parse("a", parser, {}, [])
    return parser


def _destination(text: str, start: int, limit: int) -> Any:
    """A link's address may have spaces in a template, as in `[a]({{< ref "a.md" >}})`."""
    if found := _TEMPLATE_ADDRESS.match(text, start, min(limit, start + 1000)):
        return SimpleNamespace(ok=True, pos=found.end(), str=found[0], lines=0)
    return helpers.parseLinkDestination(text, start, limit)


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
    return _keep(state, silent, *found.span(), "template" if found["template"] else "kept")


def _jsx(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if state.src[start] not in "<{":
        return False
    end = blocks.tag_end(state.src, start, state.posMax, state.env.get("is_mdx", False))
    return bool(end) and _keep(state, silent, start, end, "jsx")


def _text_role(state: StateInline, silent: bool) -> bool:
    if not (found := _TEXT_ROLE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        opening, text, closing = filter(None, found.groups())
        state.push("role_open", "", 1).content = opening
        state.push("text", "", 0).content = text
        state.push("role_close", "", -1).content = closing
    state.pos = found.end()
    return True


def _keep(state: StateInline, silent: bool, start: int, end: int, type: str = "kept") -> bool:
    if not silent:
        state.push(type, "", 0).content = state.src[start:end]
    state.pos = end
    return True
