import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from qtleap_ls import InputError

WORDS = {"one": "eins", "two": "zwei"}
to_html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render

MARKS = r"* ** _ ` ``` ~~ [ ] ]( ) ![ < > <b> </b> & amp; # - + = | \ : ! 1. $ {{ }} [^1] $$ !!!"
SOUP = st.lists(
    st.sampled_from(
        [*MARKS.split(), "one", "two", " ", " ", "\t", "\n", "\n", "\r\n", "\0", "\xa0", "<p>"]
    )
).map("".join)
HOSTILE = st.lists(
    st.sampled_from([*MARKS.split(), "a", " ", "[ref]"]), min_size=1, max_size=6
).map("".join)


@pytest.mark.parametrize(
    "pattern",
    [
        "# {0}\n\n{1}\n===\n\n## {0} ##\n",
        "* {0}\n  1) {1}\n\n> > {0}\n\n-\t{1}",
        "{0} *{1}* __{0}__ ~~{1}~~ ***{0}*** `one` `` two` ``",
        '[{0}](one "{1}") ![{0} *{1}*](one.png) <http://one.two> [{0}][two] {1}\n\n[two]: one',
        "| {0} | {0} |\n|:--|--:|\n| `one\\|two` {1} | {0} \\| {1} |\n",
        "---\nslug: one\n---\n{0}\n",
        "+++\nslug = 'one'\n+++\n{0}\n",
        "---\n\n{0}\n\n---\n",
        "```one\ntwo\n```\n\n    one\n\n{0}",
        "> {0}  \n> {1}\\\n> {0}\n",
        "1. {0}  \r\n   {1}\r\n\r\n{0}\r\n",
        "\ufeff# {0}\n",
        "\xa0\n{0}\n\n> \u3000\n> {1}\n> ---\n",
        '<div align="one">\n  <p>{0}</p>\n  <img alt="{1}">\n</div>\n',
        "- <details>\n  <summary>{0}</summary>\n  <pre>\n   one\n  </pre>\n  {1}\n",
        "<b>\n{0}</b>\n",
        '{0} <kbd>one</kbd> <span translate="no">one *two*</span> <name> {1}',
        '<div translate="no">\n\none\n\n</div>\n\n{1}',
        "<!-- one\n\ntwo -->\n\n{0}",
        "- [ ] {0}\n- [x] {1}\n",
        "{0}[^one]\n\n[^one]: {0} {1}\n[^two]: {1} {0}\n",
        "> [!NOTE]\n> {0}\n",
        ":::tip {0}\n{0}\n:::\n\n:::note[{1}]\n:::\n\n::: one.two\n\n!!! note\n    {1}\n",
        '!!! one "{0}"\n\n    {0}\n\n    - {1}\n\n          one\n\n{1}\n\n    one\n',
        '=== "{0}"\n    ```\n    one\n    ```\n\n    ??? one\n\n        {1}\n=== "{1}"\n',
        "[^one]: {0}\n\n    {1}\n\n[^two]: {1}\n",
        "{0}\n{{% highlight c %}}\none\n\n# two\n{{% endhighlight %}}\n{1}\n",
        "- {{{{< highlight c >}}}}\n  one\n  {{{{< /highlight >}}}}\n  {0}\n",
        "$$\none\n\ntwo\n$$\n{0}\n\n{0} $$\none\n$$\n\n{1}\n\n- $$\n- {1}",
        "{0} <Tabs one={{[{{two: 1}}]}} two> {1}",
        "## {0} {{#one}}\n",
        "{0} $a_1 * one$ {{{{ one }}}} [[two]]\n\n$$\none\n$$\n",
        "{0} costs $5 and {1} $6",
        "{{% if one %}}\n{0}\n{{% endif %}}\n",
        "{0}\n: {1}\n: * {0} {{one}}`two`\n",
        "\\*{0}\\* &lt; {1} \\$5&nbsp;a_b",
        "{0} 2 * 3 [x] & <",
    ],
)
def test_only_prose_changes(translate_file, pattern):
    done = translate_file("a.md", pattern.format("one", "two"), WORDS)
    assert done.text == pattern.format("eins", "zwei")


def test_a_wrapped_paragraph_is_one_segment_with_its_line(translate_file):
    done = translate_file("a.md", "---\na: b\n---\n\n> one *and\n> two*\nlazy\n", WORDS)
    assert done.sources == ["one *and two* lazy"]
    assert done.segments[0].number == 5
    assert done.text.endswith("\n> eins *and zwei* lazy\n")


def test_a_link_that_is_named_by_its_label_keeps_its_definition(translate_file):
    done = translate_file("a.md", "See [one] or [two][].\n\n[one]: a\n[two]: b\n", WORDS)
    assert done.text.startswith("See [eins][one] or [zwei][two].")


def test_links_to_a_translated_heading_still_work(translate_file):
    done = translate_file("a.md", "[x](#one-two-1)\n\n# One, two\n\n# One, two\n", WORDS)
    assert done.text.endswith('# One, zwei\n\n# One, zwei<a id="one-two-1"></a>\n')


@pytest.mark.parametrize(
    ("parts", "written"),
    [
        (["a ", 0, "b", 1, " c"], "a _b_ c"),
        (["a", 0, "b", 1, "c"], "a*b*c"),
        (["あ", 0, "「い」", 1, "う"], "あ<em>「い」</em>う"),
        (["# a ", 0, "<b>", 1], "\\# a _\\<b>_"),
        (["* http://a.org/b_?c ", 0, "d", 1], "\\* http://a.org/b_?c _d_"),
        (["3. ", 0, "Mai", 1], "3\\. _Mai_"),
    ],
)
def test_the_plainest_spelling_that_works_is_chosen(load_file, answer, parts, written):
    loaded = load_file("a.md", "one _two_")
    answer(loaded.segments[0], *parts)
    assert loaded.render().decode() == written


def test_a_bar_does_not_make_a_table_of_a_heading(load_file, answer):
    loaded = load_file("a.md", "one\n---")
    answer(loaded.segments[0], "a |")
    assert to_html(loaded.render().decode()) == "<h2>a |</h2>\n"


def test_code_spans_that_meet_stay_two(load_file, answer):
    loaded = load_file("a.md", "`a` one `b`")
    answer(loaded.segments[0], 1, 0)
    assert loaded.render() == b"`b` `a`"


@settings(max_examples=300)
@given(
    st.sampled_from(["{}", "# {}", "{}\n---", "- {}", "> {}", "| {} |\n|-|"]),
    st.sampled_from(["*x*", "__x__", "[x](u)", "<i>x</i>", "~~x~~"]),
    st.tuples(HOSTILE, HOSTILE, HOSTILE),
    st.booleans(),
)
def test_a_translation_stays_text(load_file, answer, frame, pair, texts, only_first):
    source = frame.format("one" if only_first else f"one {pair}") + "\n\n[ref]: u\n"
    loaded = load_file("a.md", source)
    texts = [text.strip() or "a" for text in texts]
    answer(loaded.segments[0], *texts[:1] if only_first else (texts[0], 0, texts[1], 1, texts[2]))
    before, after = (lxml.html.fromstring(to_html(x)) for x in (source, loaded.render().decode()))
    assert [e.tag for e in after.iter()] == [e.tag for e in before.iter()]
    assert after.text_content().split() == "".join(texts[: 1 if only_first else 3]).split()


@given(HOSTILE)
def test_an_images_texts_stay_text(load_file, answer, text):
    loaded = load_file("a.md", '![one](u "two")')
    text = " ".join(text.split()) + '"'
    for segment in loaded.segments:
        answer(segment, text)
    image = lxml.html.fromstring(to_html(loaded.render().decode())).find("img")
    assert dict(image.attrib) == {"src": "u", "alt": text, "title": text}


@settings(max_examples=300)
@given(SOUP)
def test_any_file_comes_back_byte_for_byte(load_file, text):
    loaded = load_file("a.md", text)
    for segment in loaded.segments:
        segment.target = segment.source
    assert loaded.render() == text.encode()


def test_nesting_that_the_parser_would_skip_is_refused(load_file):
    with pytest.raises(InputError, match=r"a\.md, line 2: .*nest too deeply"):
        load_file("a.md", "\n" + "> " * 200 + "one")
