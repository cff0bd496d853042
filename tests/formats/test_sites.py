"""What documentation sites add to Markdown and HTML.

In each page, `ONE` and `TWO` are to be translated, and `one` and `two` are to stay.
"""

import tomllib

import pytest
import yaml
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from qtleap_ls.cli.main import command
from qtleap_ls.formats.markup.anchors import linked_fragments

WORDS = {"one": "eins", "two": "zwei"}
MDX = [
    "import one, {\n  two\n} from './one'\nexport const two = {\n  one: '}',\n\n  two\n}\n\nONE\n",
    "# ONE {/*one*/}\n\n## TWO \\{#two}\n\n{/* one\n\ntwo's */}\n\nONE {one.two + `}`} TWO\n",
    "<Tabs one={[{two: '>'}]}>\n  <Tab value='one' label='ONE'>\n\n    TWO\n\n  </Tab>\n</Tabs>\n",
    '<Card\n  title="ONE"\n  {...one}\n\n  two={() => one > 2}\n/>\nTWO\n',
    "<button onClick={() => one('two')}>ONE</button> <Link to='one'>TWO</Link> <>ONE</>\n",
    "{one && (\n  <p>one's</p>\n)}\n\nONE \\} TWO &#123; \\{one\\}\n",
    "<pre>\n  one(<br/>\n\n  two)\n</pre>\n\nONE\n\n<CodeBlock>\none\n</CodeBlock>\nTWO\n",
    "- <Note>\n    ONE\n\n    ```js\n    one\n    ```\n  </Note>\n> <A\n>  one={two} /> ONE\n",
    "| ONE |\n|-|\n| <code>{one}</code> TWO |\n\n<style>{`\none {}\n\n`}</style>\n\nTWO",
]
MARKDOWN = [
    "import One from 'one';\n\n<One>\n\n    ONE {one two}\n\n</One>\n",
    "<Tabs>\n    ONE\n</Tabs>\n\nexport ONE to TWO\n\n{/* one */}\n\n    one\n",
    "---\ntitle: ONE # one\nslug: one\ndescription: >\n  ONE\n\n  TWO\ntags: [one]\n---\nTWO",
    "---\nhero: {tagline: 'ONE', link: one}\nall:\n- title: &one \"TWO\"\n- title\n- one\n---\n",
    "---\r\nlinkTitle: ONE\r\nsummary: |\r\n  TWO\r\n---\r\n",
    "+++\ntitle = \"ONE\" # title = 'one'\nx = '''\ntitle = \"one\"\n'''\nsummary = 'TWO'\n+++\n",
    '{\n  "title": "ONE",\n  "slug": "one"\n}\n\nTWO\n',
    '{{< figure src="one" caption="ONE \\"TWO\\""\n  alt=`TWO` >}}\nONE {{< a title="TWO" />}}\n',
    '{{% def id="one" %}} ONE [TWO](#one) {{% /def %}}\n{{% def %}} TWO {{% /def %}}\n',
    '[ONE]({{< ref "one.md" >}}) {{</* a title="one" */>}}\n\n{% if one %} TWO {% endif %}\n',
    '{% include one.html alt="ONE" %}\n{{< katex >}}\none\n{{< /katex >}}\n{{< code one >}}\nTWO',
    "(one)=\n# ONE\n\n% one\n\n:::{note} TWO\n:class: one\nONE\n:::\n\n:::{math}\none\n:::\nTWO",
    "````{figure} one.png\n---\nname: one\n---\nONE\n```{toctree}\none\n```\n````\nTWO\n",
    "{guilabel}`ONE` {ref}`TWO <one>` {ref}`one` {py:func}`two <one>`\n",
    "::: one.two\n    options:\n      one: two\n\nONE\n\n/// note | TWO\n    type: one\nONE\n///\n",
    '<div markdown>\n![ONE](one#two){.one}\n</div>\n<div markdown="1">\n*TWO* `one`\n</div>\n',
    "<figure markdown='span'>\n    ![ONE](one){ width=one }\n</figure>\n<p markdown>`one` TWO</p>",
    "<style>\none {}\n\ntwo {}\n</style>\n\n<div>\n<script>\none\n\ntwo\n\n    </script>\n\nONE",
    '<div class="mermaid">\none --> two\n\ntwo\n</div>\n\nONE ++ctrl+one++ C++ TWO C++\n',
    "ONE \\(one_1\\) \\\\(one^2\\\\) \\[one + 2\\] $2^{one}$ \\[TWO\\] \\(ONE TWO\\)\n",
    "\\[\none\n\\]\nONE\n\n\\begin{align*}\none\n\\end{align*}\nTWO\n",
    "<Tabs>\n  <Tab>\n\n    ONE\n\n  </Tab>\n</Tabs>\n\n    one\n\nTWO {one.two} {one(two)}",
    "---\nlabel: one\nsidebar: {label: ONE}\nparent: A TWO\nmenu: {parent: A one}\n---\n",
    'ONE {{< katex >}}one{{< /katex >}} TWO\n{{< tab lang="c" >}}\none\n{{< /tab >}}\n',
    ":material-one:{ .lg } ONE [TWO][one.two] [one.two][] {one + two} 1:2:3 a:ONE:b",
    "<details markdown>\n<summary>ONE</summary>\nTWO `one`\n\\[\none\n\\]\n</details>\n",
    "ONE {user} \\{one\\} \\{ TWO \\}\n",
]
HTML = [
    "@if (one > (2)) {\n ONE {{ one }}\n} @else if (one<two) {<b>TWO</b>} @else { ONE }",
    "@let one = two; @for (one of two; track one) {<li>ONE</li>} @empty {TWO}",
    "<p>ONE \\(one < 2\\) $$one$$ \\begin{a}one\\end{a}<pre class=mermaid>one</pre>",
    "<td>$$</td><td>ONE $one^2$ TWO $5 ONE</td><td>$$</td>",
    "<a translate=no href=/one/>one</a> <a href=a?b='c title=x>ONE</a>",
    '<i aria-valuetext="ONE" aria-roledescription="TWO" aria-controls="one"></i>',
    '<select><option value="one">ONE<option value="">TWO</option></select>',
]
PAGES = [
    (f"{at}.{suffix}", page)
    for suffix, pages in (("mdx", MDX), ("md", MARKDOWN), ("html", HTML))
    for at, page in enumerate(pages)
]


def spelled(page, one="one", two="two"):
    return page.replace("ONE", one).replace("TWO", two)


def translate(source, output, *options, engine="sed -u 's/one/eins/g;s/two/zwei/g'"):
    arguments = ["translate", "-s", "en", "-t", "de", "--engine", engine, *options]
    done = CliRunner().invoke(command, [*arguments, str(source), "-o", str(output)])
    assert done.exit_code == 0, done.output


def save(folder, pages):
    for name, page in pages:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(page.encode())


@pytest.mark.parametrize(("name", "page"), PAGES)
def test_only_prose_changes(translate_file, name, page):
    assert translate_file(name, spelled(page), WORDS).text == spelled(page, "eins", "zwei")


def test_an_update_changes_nothing_until_the_source_does(tmp_path):
    source, out = tmp_path / "en", tmp_path / "de"
    save(source, [(name, spelled(page)) for name, page in PAGES])
    translate(source, out)
    before = {path: path.read_bytes() for path in out.iterdir()}
    translate(source, out, engine="false")
    assert {path: path.read_bytes() for path in out.iterdir()} == before
    save(source, [(name, spelled(page, "one", "one")) for name, page in PAGES])
    translate(source, out)
    for name, page in PAGES:
        assert (out / name).read_bytes().decode() == spelled(page, "eins", "eins")


def test_a_new_link_from_another_page_adds_an_anchor(tmp_path):
    source, out = tmp_path / "en", tmp_path / "de"
    save(source, [("a.md", "# one & two\n\n# two\n"), ("b.md", "# two\n")])
    translate(source, out)
    save(source, [("b.md", "# two\n\n[one](a.md#one-two)\n")])
    translate(source, out)
    assert (out / "a.md").read_text() == '# eins & zwei<a id="one-two"></a>\n\n# zwei\n'


@pytest.mark.parametrize(
    ("link", "page", "text"),
    [
        ("[a](../guide/#x)", "02-guide.mdx", ""),
        ("[a]: /docs/guide.html#x", "guide/index.md", ""),
        ('[a]({{< ref "guide#x" >}})', "guide.en.md", ""),
        ("[a]({% link guide.md %}#x)", "guide.md", ""),
        ('<a href="/start#X">', "guide.md", "---\nslug: /start\n---"),
        ("[a](../#x)", "README.md", ""),
        ("[a](/#x)", "index.md", ""),
    ],
)
def test_a_page_is_found_by_any_of_its_addresses(link, page, text):
    pages = [("site/a/b.md", link + " [b](https://a.org/guide#y)"), (f"site/{page}", text)]
    assert list(linked_fragments(pages).values()) == [(), ("x",)]


def test_an_option_submits_what_its_source_does(tmp_path):
    for word, translation in WORDS.items():
        save(tmp_path, [("a.html", f'<select>\n<option> {word}  "x"</option>\n</select>')])
        translate(tmp_path / "a.html", tmp_path / "de.html")
        option = f'<option value="{word} &quot;x&quot;"> {translation} "x"</option>'
        assert option in (tmp_path / "de.html").read_text()


def test_an_images_text_is_no_expression(load_file, answer):
    loaded = load_file("a.mdx", "![one](u)")
    answer(loaded.segments[0], "a {b")
    assert loaded.render() == rb"![a \{b](u)"


def test_a_myst_label_is_localised(tmp_path):
    catalog = 'msgid "Save"\nmsgstr "Sichern"\n'
    save(tmp_path, [("a.md", "one {guilabel}`Save` two\n"), ("de.po", catalog)])
    translate(tmp_path / "a.md", tmp_path / "b.md", "-g", str(tmp_path / "de.po"))
    assert (tmp_path / "b.md").read_text() == "eins {guilabel}`Sichern` zwei\n"


@pytest.mark.parametrize(
    ("name", "text", "written"),
    [
        ("a.md", "今https://a.org/b_cから。", "今<https://a.org/b_c>から。"),
        ("a.md", "见 https://a.org。", "见 <https://a.org>。"),
        ("a.md", "Über https://a.org, ja", "Über https://a.org, ja"),
        ("a.mdx", "https://a.orgから", "[https://a.org](https://a.org)から"),
        ("a.mdx", "import a { b <3", "&#105;mport a \\{ b \\<3"),
    ],
)
def test_a_translation_is_delimited_and_escaped(load_file, answer, name, text, written):
    loaded = load_file(name, "one")
    answer(loaded.segments[0], text)
    assert loaded.render().decode() == written


@given(
    st.sampled_from(["title: one", "title: 'one'", "a: {title: one}", "title = 'one'"]),
    st.lists(st.sampled_from([*"'\"\\:#,[}&-é", " a", "no", "1"]), min_size=1).map("".join),
)
def test_any_title_is_read_back_as_it_was_translated(load_file, answer, line, text):
    fence, parse = ("+++", tomllib.loads) if "=" in line else ("---", yaml.safe_load)
    loaded = load_file("a.md", f"{fence}\n{line}\n{fence}\n")
    answer(loaded.segments[0], text)
    data = parse(loaded.render().decode().split("\n")[1])
    assert data.get("a", data) == {"title": text}


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*MDX, *MARKDOWN])), st.data())
def test_lines_in_any_order_come_back_byte_for_byte(load_file, pages, data):
    lines = data.draw(st.permutations("\n".join(pages[:3]).split("\n")))
    text = "\n".join(data.draw(st.sampled_from(["", "", "- ", "> ", "\t"])) + x for x in lines)
    loaded = load_file(data.draw(st.sampled_from(["a.md", "a.mdx"])), text)
    for segment in loaded.segments:
        segment.target = segment.source
    assert loaded.render() == text.encode()
    assert "".join(part.raw for part in loaded.layout.parts()) == text


@pytest.mark.parametrize(("label", "codec"), [("x-sjis", "cp932"), ("ks_c_5601-1987", "cp949")])
def test_an_encodings_label_is_read_as_browsers_do(load_file, label, codec):
    page = f"<meta charset={label}><p>① one".encode(codec)
    assert load_file("a.html", page).segments[0].source.string == "① one"
