"""markdown-it's rules for the blocks that documentation sites add to Markdown.

A rule takes the parser's state, its first line and the line that it must not reach. If `silent`,
it only says whether its block starts here, and so ends a paragraph.
"""

import re
from bisect import bisect_left

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock

from . import jsx
from .templates import CODE_TAG, SHORTCODE, TEMPLATE_STATEMENT

_VERBATIM = re.compile(
    r"""\$\$(?=\s*$|\\begin) | (?P<bracket>\\\\?\[)\s*$ | \\begin\{(?P<environment>[a-zA-Z]+\*?)\}
    | """
    + CODE_TAG,
    re.VERBOSE,
)
_CONTAINER = re.compile(r"""(?:!!!|\?\?\?\+?) +\w|===[!+]? +"|\[\^[^\]\s]+\]:""")

_DIRECTIVE = re.compile(r"(?P<fence>`{3,}|~{3,}|:{3,}) ?\{(?P<name>[a-z][\w:-]*)\}(?P<title>.*)")
_TITLED = re.compile(
    "admonition|attention|caution|danger|error|hint|important|note|seealso|tip|todo|warning"
    "|card|dropdown|grid-item-card|list-table|margin|rubric|sidebar|tab|tab-item|table|topic"
)
_UNTITLED = re.compile(
    "container|deprecated|div|epigraph|figure|grid|grid-item|only|pull-quote|tab-set|tabs|toggle"
    "|version(?:added|changed)"
)
_CODE = re.compile(
    r".*(?:code|include|toc).*|auto\w+|bibliography|csv-table|eval-rst|graphviz|index|math|mermaid"
    "|parsed-literal|raw|uml"
)
_OPTION = re.compile(r":[\w-]+:(?:\s|$)")
_TAKES_SETTINGS = re.compile(r"::: ?[\w.:/-]+\s*$|/{3,} ?\w")  # mkdocstrings, PyMdown's blocks
_SETTING = re.compile(r"[a-z_]+:(?:\s|$)")

_ANY_IMPORT = re.compile(r"(?:import|export)[ {*]")
_IMPORT = re.compile(  # unlike a sentence, and the shell's `export NAME=1`
    r"""import\s++(?:(?:[\w$]++,?\s*+)?(?:\{[^{}]*+\}|\*\ as\ [\w$]++)?\s*+from\s*+)?
      ["'][^"'\n]++["'];?[ ]*+(?://.*)?$
    | export\ (?:(?:const|let|var)\ (?:[\w$]++\ ?=|[{\[]) | (?:async\ )?function\ [\w$]++\ ?\( | \{
      | default\ (?:function\b|[({]|[\w$]++(?:[;(]|$)) | \*\ from\ ["'])""",
    re.VERBOSE | re.MULTILINE,
)
_TEMPLATE = re.compile(f"{SHORTCODE}|{TEMPLATE_STATEMENT}", re.DOTALL)
_OPENS_COMPONENT = re.compile("<[A-Z]")
_GAP = re.compile(r"[ \t]*+")
_RAW_HTML = re.compile(r"<(?:[!?]|(?:pre|script|style|textarea)(?![\w.-]))")
_HOLDS_MARKDOWN = re.compile(r"""<\w[^<>]*?\smarkdown(?=[\s>]|=(?!["']?0))[^<>]*+>(.*)""")
_LONE_TAG = re.compile(r"<[^<>]*+>\s*$")
_ENDS_ELEMENT = re.compile(r"</\w++>\s*$")


def _start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _text(state: StateBlock, line: int) -> str:
    return state.src[_start(state, line) : state.eMarks[line]]


def _opener(pattern: re.Pattern[str], state: StateBlock, line: int) -> re.Match[str] | None:
    if state.is_code_block(line):
        return None
    return pattern.match(state.src, _start(state, line), state.eMarks[line])


def _is_outside(state: StateBlock, line: int, indent: int) -> bool:
    return not state.isEmpty(line) and state.sCount[line] < indent


def _read_body(state: StateBlock, first: int, end: int, indent: int) -> None:
    state.push("container_open", "", 1).map = [first, first + 1]
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax, state.line = indent, end, first
    state.md.block.tokenize(state, first, end)
    state.blkIndent, state.lineMax = outer
    state.push("container_close", "", -1)


def verbatim(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Skip a formula or a template's code, which ends with its container as a fence does."""
    if not (found := _opener(_VERBATIM, state, first)):
        return False
    if name := found["name"]:
        closer = rf"(?:\bend|/ ?){name}\b"
        is_inline = re.search(closer + r"[^{}]*+\}++\s*+[^\s{]", _text(state, first))
        if is_inline or name not in state.env.get("paired", ()):
            return False
    elif name := found["environment"]:
        closer = re.escape(f"\\end{{{name}}}")
    else:
        closer = r"\\\]" if found["bracket"] else r"\$\$"
    if silent:
        return found[0] != "$$"  # within a paragraph, `$$` may as well end a formula
    line, start, pattern = first, found.end(), re.compile(closer)
    while not pattern.search(state.src, start, state.eMarks[line]) and line + 1 < end:
        if _is_outside(state, line + 1, state.blkIndent):
            break
        if state.isEmpty(line + 1) and not (found["name"] or found[0] == "$$"):
            break  # TeX has no blank line in a formula, so this one is never closed
        line, start = line + 1, state.bMarks[line + 1]
    state.line = line + 1
    return True


def container(state: StateBlock, first: int, end: int, silent: bool) -> bool:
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


def directive(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read the title and the body of a MyST directive if they are prose, but not its options."""
    found = _opener(_DIRECTIVE, state, first)
    if not found or (found["fence"][0] == "`" and "`" in found["title"]):
        return False
    if silent:
        return True
    fence, name, last = found["fence"], found["name"], first + 1
    closer = re.compile(rf"{fence}{fence[0]}*\s*$")
    while last < end and not _is_outside(state, last, state.blkIndent):
        if is_closed := bool(_opener(closer, state, last)):
            break
        last += 1
    else:
        is_closed = False
    if is_titled := _TITLED.fullmatch(name):
        _push_title(state, first, found["title"])
    if is_titled or _UNTITLED.fullmatch(name) or (fence[0] == ":" and not _CODE.fullmatch(name)):
        _read_body(state, _after_options(state, first, last), last, state.blkIndent)
    state.line = last + is_closed
    return True


def _push_title(state: StateBlock, line: int, title: str) -> None:
    state.push("paragraph_open", "p", 1)
    token = state.push("inline", "", 0)
    token.content, token.map = title.strip(), [line, line + 1]
    state.push("paragraph_close", "p", -1)


def _after_options(state: StateBlock, opener: int, end: int) -> int:
    line = opener + 1
    if line < end and _text(state, line).rstrip() == "---":
        fences = (at for at in range(line + 1, end) if _text(state, at).rstrip() == "---")
        return next(fences, line) + 1
    while line < end and _OPTION.match(_text(state, line)):
        line += 1
    return line


def settings(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Skip the indented YAML under mkdocstrings' `::: package.module`."""
    if not (first + 1 < end and _opener(_TAKES_SETTINGS, state, first)):
        return False
    line, indent = first + 1, state.sCount[first] + 1
    if _is_outside(state, line, indent) or not _SETTING.match(_text(state, line)):
        return False
    if not silent:
        _push_title(state, first, _text(state, first))
        while line < end and not _is_outside(state, line, indent):
            line += 1
        state.line = line
    return True


def imports(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Skip MDX's imports and exports. They show that a `.md` file is MDX too."""
    start = state.bMarks[first]
    pattern = _ANY_IMPORT if state.env.get("is_mdx") else _IMPORT
    if state.level or not pattern.match(state.src, start):
        return False
    state.env["has_imports"] = True
    state.line = min(bisect_left(state.eMarks, jsx.statement_end(state.src, start)) + 1, end)
    return True


def tags(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Lines of nothing but shortcodes, JSX tags and expressions. Markdown goes on after them."""
    at, last = _start(state, first), first
    if state.src[at : at + 1] not in ("<", "{") or state.is_code_block(first):
        return False
    # In a quote, further lines start with its `>`. They are left to the rules for inline markup.
    is_quoted = first + 1 < end and state.bMarks[first + 1] > state.eMarks[first] + 1
    limit = state.eMarks[first if is_quoted else end - 1]
    while at < state.eMarks[last]:
        if not (at := tag_end(state.src, at, limit, bool(state.env.get("is_mdx")))):
            return False
        last = bisect_left(state.eMarks, at, last, end - 1)
        at = next(_GAP.finditer(state.src, at)).end()
    if silent:
        return True
    token = state.push("tags", "", 0)
    token.content, token.map = state.getLines(first, last + 1, state.blkIndent, True), [first, last]
    state.line = last + 1
    if _OPENS_COMPONENT.match(token.content.lstrip()) and not token.content.rstrip().endswith("/>"):
        state.line = min(state.skipEmptyLines(state.line), end)
    _read_indented(state, end)
    return True


def _read_indented(state: StateBlock, end: int) -> None:
    """What is indented under a tag is its content, and no code."""
    line = state.line
    if line < end and not state.isEmpty(line) and state.is_code_block(line):
        _read_body(state, line, end, state.sCount[line])


def tag_end(text: str, start: int, limit: int, is_mdx: bool) -> int:
    """Where a shortcode, JSX tag or expression ends, or 0. In Markdown, HTML is none of them."""
    if template := _TEMPLATE.match(text, start, limit):
        return template.end()
    if text[start] == "{":
        is_code = is_mdx or text.startswith("{/*", start)
        found = jsx.EXPRESSION.match(text, start, limit) if is_code else None
        return found.end() if found else 0
    if not (name := jsx.TAG_START.match(text, start, limit)):
        return 0
    end = jsx.tag_end(text, start, limit)
    is_jsx = name["name"] and jsx.is_component(name["name"])
    return end if is_mdx or is_jsx or re.search(r"=\{(?![{%] )", text[start:end]) else 0


def html_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """CommonMark's, but one ends at `<div markdown>`, and MDX has only `<pre>` and the like."""
    if not state.src.startswith("<", _start(state, first)):
        return False
    if _opener(_RAW_HTML, state, first):
        return rules_block.html_block(state, first, end, silent)
    if state.env.get("is_mdx"):
        return False
    text = _text(state, first)
    if (holder := _HOLDS_MARKDOWN.search(text)) and holder[1].strip():
        return silent  # it is read as a paragraph of its own
    lone = _LONE_TAG.match(text)
    if silent or not (lone or rules_block.html_block(state, first, end, True)):
        return rules_block.html_block(state, first, end, silent)
    is_closer = _ENDS_ELEMENT.search(text) and state.env.get("has_markdown_in_html")
    line = first + 1
    while not (holder or is_closer) and line < end and not state.isEmpty(line):
        if _is_outside(state, line, state.blkIndent):
            break
        holder = _HOLDS_MARKDOWN.search(_text(state, line))
        line += not (holder and holder[1].strip())
    is_block = rules_block.html_block(state, first, line, False)
    if is_block and (holder or is_closer):
        state.env["has_markdown_in_html"] = True
        _read_indented(state, end)
    return is_block
