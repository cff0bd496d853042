"""Keeping a bare address apart from the text of a language that has no spaces."""

import re
from collections.abc import Iterable, Iterator

from .passages import Piece

_URL = re.compile(r"(?:https?://|\bwww\.)[^\s<>]++", re.ASCII)
_ASCII = re.compile(r"[!-~]*+")


def delimited(pieces: Iterable[Piece], source: str, is_mdx: bool) -> Iterator[Piece]:
    """`<https://a.org>から`, since a link would else run on to the next space."""
    known = {url.rstrip(".,:;!?") for url in _URL.findall(source) if not url.isascii()}
    links = 0
    for piece in pieces:
        links += (piece.name == "a") * ((piece.kind == "open") - (piece.kind == "close"))
        if piece.kind == "new" and not links and not piece.text.isascii():
            yield from _split(piece.text, known, is_mdx)
        else:
            yield piece


def _split(text: str, known: set[str], is_mdx: bool) -> Iterator[Piece]:
    done = 0
    for found in re.finditer(r"https?://|(?<![!-~])www\.", text):
        if (start := found.start()) < done:
            continue
        plain = next(_ASCII.finditer(text, start))[0].rstrip(".,:;!?")
        plain = plain if "(" in plain else plain.rstrip(")")
        url = max((one for one in known if text.startswith(one, start)), key=len, default=plain)
        end = start + len(url)
        neighbours = text[start - 1 : start] + text[end : end + 1]
        if "".join(neighbours.split()).isascii() or re.search("[<>]", url):
            continue
        yield Piece("new", "", text=text[done:start])
        yield Piece("code", _link(url, is_mdx))
        done = end
    yield Piece("new", "", text=text[done:])


def _link(url: str, is_mdx: bool) -> str:
    if url.startswith("http") and not is_mdx:
        return f"<{url}>"
    label = re.sub(r"[\\`*_~\[\]{}]", r"\\\g<0>", url)
    return f"[{label}]({url if url.startswith('http') else 'http://' + url})"
