"""Giving a message the plural categories of the target language, as CLDR names them."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ....core import kinds
from ....core.languages import standard_language, subtags
from ....core.text import Text
from .nodes import Node, set_children

CATEGORIES = ("zero", "one", "two", "few", "many", "other")

_VARIABLE = re.compile(r"[%{$#]")
_MAX_NESTING = 3  # each level of nested plurals may multiply a message's size by six


class Form(NamedTuple):
    """One of the wordings of a message that depends on a number."""

    category: str
    group: str = ""  # the message's name, if its siblings include other messages
    is_ordinal: bool = False
    numbers: Sequence[int] = ()  # the whole numbers up to 1,000 that take it
    origin: str = ""  # the source's category that it is translated from
    is_shared: bool = False  # the source has one wording for this form and for another
    is_required: bool = False  # the platform does not fall back on `other` without it


@lru_cache(maxsize=64)
def categories(language: str, is_ordinal: bool = False) -> dict[str, list[int]]:
    """Each category with its whole numbers up to 1,000. Empty if the language is not known."""
    from babel import Locale, localedata

    base = standard_language(language)
    codes = filter(localedata.exists, (f"{base}_{subtags(language).region}", base))
    if not (code := next(codes, None)):
        return {}
    rule = Locale.parse(code).ordinal_form if is_ordinal else Locale.parse(code).plural_form
    found: dict[str, list[int]] = {c: [] for c in CATEGORIES if c in rule.tags or c == "other"}
    for number in range(1001):
        found[rule(number)].append(number)
    return found


def shows_number(text: str, plural: str) -> bool:
    """Whether a wording will do for several numbers. `One file` will not do for Russian's 21."""
    return bool(_VARIABLE.search(text)) >= bool(_VARIABLE.search(plural))


def target_forms(texts: Mapping[str, str], language: str, is_ordinal: bool = False) -> list[Form]:
    """The forms that a translation needs. `texts` are the source's, by category or exact number.

    `zero` stays in any language, since several platforms take it for exactly 0.
    """
    known = categories(language, is_ordinal)
    if not known or "other" not in texts:
        return [Form(c, "", is_ordinal, origin=c) for c in CATEGORIES if c in texts]
    exact = {int(name.lstrip("=")) for name in texts if re.fullmatch(r"=?\d{1,4}", name)}
    wanted = {"zero": [0]} | known if "zero" in texts else known
    exact |= {0} if len(wanted) > len(known) else set()
    forms = []
    for category, every in wanted.items():
        numbers = [number for number in every if number not in exact] if exact else every
        if category in texts and (
            len(numbers) < 2 or shows_number(texts[category], texts["other"])
        ):
            forms.append(Form(category, "", is_ordinal, numbers or every, category))
        elif numbers or not every:
            forms.append(Form(category, "", is_ordinal, numbers, "other", bool(numbers)))
    return forms


def set_forms(group: Node, language: str, rename: Callable[[Node, Form], None]) -> None:
    """Replace the plural forms among a group's children with those of a language."""
    messages: dict[str, dict[str, Node]] = {}
    for node in group.children or ():
        if node.form:
            messages.setdefault(node.form.group, {})[node.form.category] = node
    children = []
    for node in group.children or ():
        if not node.form:
            children.append(node)
        elif own := messages.pop(node.form.group, None):
            texts = {category: one.value for category, one in own.items()}
            first = node.form
            for form in target_forms(texts, language, first.is_ordinal):
                form = form._replace(group=first.group)
                if form.origin == form.category:
                    new = own[form.category]
                else:
                    new = own[form.origin].copy()
                    new.before = new.comment = new.remark = ""
                    rename(new, form)
                new.form = form
                children.append(new)
    set_children(group, children)


class Frame(NamedTuple):
    """How a message with plurals inside it is spelled, as in `{n, plural, one {…} other {…}}`."""

    opening: re.Pattern[str]  # matches a first span; the groups are `cardinal` and `ordinal`
    selector: re.Pattern[str]  # found at the end of each span but the last; its group is the name
    closer: str  # what ends each branch


def with_target_branches(text: Text, frame: Frame, language: str) -> tuple[str, bool]:
    """A translation with a branch for each category, and whether one now fills several forms."""
    levels: list[list[str]] = [[]]  # each open message, as its spans and branches in turn
    parts: list[list[str]] = [[]]
    done, is_shared = 0, False
    for span in (span for span in text.spans if span.kind == kinds.ICU):
        parts[-1].append(text.string[done : span.start])
        done, piece = span.end, text[span]
        if frame.opening.match(piece):
            levels.append([piece])
            parts.append([])
        elif len(levels) == 1:
            parts[-1].append(piece)
        else:
            levels[-1] += "".join(parts.pop()), piece
            if frame.selector.search(piece):
                parts.append([])
            elif len(levels) > _MAX_NESTING + 1:
                parts[-1] += levels.pop()
            else:
                message, shares = _rewritten(levels.pop(), frame, language)
                parts[-1].append(message)
                is_shared |= shares
    if len(levels) > 1:
        return text.string, False
    return "".join(parts[0]) + text.string[done:], is_shared


def _rewritten(pieces: list[str], frame: Frame, language: str) -> tuple[str, bool]:
    opening = frame.opening.match(pieces[0])
    selectors = [found for piece in pieces[:-1:2] if (found := frame.selector.search(piece))]
    spelled = {found[1]: found[0] for found in selectors}
    texts = dict(zip(spelled, pieces[1::2], strict=False))
    exact = [name for name in texts if name not in CATEGORIES]
    is_plural = opening and opening.lastgroup and all(n.lstrip("=").isdigit() for n in exact)
    # Fluent marks the branch to fall back on, which must stay.
    keeps_default = not any("*" in spelled[name] for name in spelled if name != "other")
    if not (is_plural and keeps_default and "other" in texts and len(texts) == len(pieces) // 2):
        return "".join(pieces), False
    forms = target_forms(texts, language, bool(opening and opening.lastgroup == "ordinal"))
    # Spanish has `many` only for millions, and falls back on `other`.
    forms = [form for form in forms if form.numbers or form.category in texts]
    origins = {name: name for name in exact} | {form.category: form.origin for form in forms}
    if origins == {name: name for name in texts}:
        return "".join(pieces), False
    branches = (
        (spelled.get(name) or spelled["other"].replace("*", "").replace("other", name))
        + texts[origin]
        + frame.closer
        for name, origin in origins.items()
    )
    head, tail = pieces[0][: selectors[0].start()], pieces[-1].removeprefix(frame.closer)
    return head + "".join(branches) + tail, any(form.is_shared for form in forms)
