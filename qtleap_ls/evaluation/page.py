"""One self-contained HTML page: the gains, and the lines that gained and lost most.

The page is built as a tree, so users' text can only ever be text.
"""

from collections.abc import Iterator, Mapping, Sequence

from lxml import html
from lxml.html import HtmlElement
from lxml.html.builder import E

from ..core.languages import RESOURCES
from ..core.text import Text
from ..masking.render import between
from .metrics import Scores
from .sacre import Metric
from .table import score_rows, signatures

SHOWN = 20
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def report_page(
    scores: Scores,
    systems: Mapping[str, Sequence[Text]],
    reference: Sequence[str],
    sources: Sequence[Text] = (),
    gains: bool = False,
) -> bytes:
    """Lines are compared between the first system and the last."""
    header, *rows = score_rows(scores, gains)
    style = (RESOURCES / "report" / "page.css").read_text(encoding="utf-8")
    page = E.html(
        E.head(
            E.meta(charset="utf-8"),
            E.meta({"http-equiv": "Content-Security-Policy"}, content=_POLICY),
            E.meta(name="viewport", content="width=device-width"),
            E.title("Translation quality"),
            E.style(style),
        ),
        E.body(
            E.h1("Translation quality"),
            *_chart(scores),
            E.h2(f"Scores on {len(reference):,} lines"),
            _table("scores", header, [[E.td(_plain(cell)) for cell in row] for row in rows]),
            *(E.p({"class": "note"}, signature) for signature in signatures(scores)),
            *_comparisons(systems, reference, sources),
        ),
        lang="en",
    )
    return bytes(html.tostring(page, doctype="<!DOCTYPE html>", encoding="utf-8"))


def _chart(scores: Scores) -> Iterator[HtmlElement]:
    (first, baseline), *others = scores.items()
    if not others or not baseline:
        return
    metric = next(iter(baseline))
    sign = -1 if metric == "TER" else 1
    gains = {name: sign * (own[metric].score - baseline[metric].score) for name, own in others}
    low, high = min(0, *gains.values()), max(0, *gains.values())
    scale = 100 / ((high - low) or 1)
    yield E.h2(_plain(f"Gain in {metric} over {first}"))
    chart = E.div({"class": "chart"})
    for name, gain in gains.items():
        place = f"margin-left: {(min(gain, 0) - low) * scale:.1f}%; width: {abs(gain) * scale:.1f}%"
        bar = E.div({"class": "gain" if gain >= 0 else "loss"}, style=place)
        chart.extend([E.span(_plain(name)), E.div({"class": "track"}, bar), E.b(f"{gain:+.2f}")])
    yield chart


def _comparisons(
    systems: Mapping[str, Sequence[Text]], reference: Sequence[str], sources: Sequence[Text]
) -> Iterator[HtmlElement]:
    names = list(systems)
    if len(names) < 2:
        return
    old, new, chrf = systems[names[0]], systems[names[-1]], Metric("chrF")
    before, after = chrf.statistics(([x.string for x in side] for side in (old, new)), [reference])
    changes = {
        index: chrf.score(after[index].tolist()) - chrf.score(before[index].tolist())
        for index in range(len(reference))
        if old[index].string != new[index].string
    }
    header = ["line", "chrF", *["source"] * bool(sources), names[0], names[-1], "reference"]
    for title, sign in (("improved", 1), ("harmed", -1)):
        chosen = sorted((-sign * gain, index) for index, gain in changes.items() if sign * gain > 0)
        yield E.h2(f"Most {title} lines ({min(len(chosen), SHOWN)} of {len(chosen):,})")
        rows = [
            [
                E.td(str(index + 1)),
                E.td(f"{changes[index]:+.1f}"),
                *map(_highlighted, [*sources[index : index + 1], old[index], new[index]]),
                _highlighted(Text(reference[index])),
            ]
            for _, index in chosen[:SHOWN]
        ]
        if rows:
            yield _table("lines", header, rows)


def _table(kind: str, header: list[str], rows: list[list[HtmlElement]]) -> HtmlElement:
    head = E.tr(*(E.th(_plain(name)) for name in header))
    return E.table({"class": kind}, head, *(E.tr(*cells) for cells in rows))


def _highlighted(text: Text) -> HtmlElement:
    first, *gaps = between(text.string, text.spans, 0, len(text.string))
    children: list[str | HtmlElement] = [_plain(first)]
    for span, gap in zip(text.spans, gaps, strict=True):
        kind = "translated" if (span.origin or span).translations else "kept"
        children += [E.mark({"class": kind}, _plain(text[span]), title=span.kind), _plain(gap)]
    return E.td(*children, dir="auto")


def _plain(string: str) -> str:
    """HTML has no way to hold a control character, so each is shown as its picture."""
    return string.translate(_PICTURES)


_PICTURES = {code: 0x2400 + code for code in range(32) if code != 9} | {
    0xFFFE: 0xFFFD,
    0xFFFF: 0xFFFD,
}
