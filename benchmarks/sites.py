"""Documentation sites through Apertium: python -m benchmarks.sites DATA_FOLDER TOOLS_FOLDER

The sites' own tools judge the translations. Install them outside the project:

    cd TOOLS_FOLDER
    npm install @mdx-js/mdx mdx1@npm:@mdx-js/mdx@1 remark-frontmatter remark-gfm
    python -m venv venv && venv/bin/pip install mkdocs-material
"""

import json
import re
import subprocess
import sys
import time
import tracemalloc
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from qtleap_ls.formats.documents import format_of, load

from .catalogs import APERTIUM, QTLEAP

_MDX, _MKDOCS = "excalidraw/dev-docs/docs", "paperless-ngx/docs"
_SITES = _MDX, _MKDOCS, "docsy-example/content/en", "letsencrypt/content/en"
_COMPILE = r"""
import {compile} from '@mdx-js/mdx'
import mdx1 from 'mdx1'
import frontmatter from 'remark-frontmatter'
import gfm from 'remark-gfm'
import {readFileSync} from 'fs'
for (const path of process.argv.slice(1)) {
  // Docusaurus escapes the ids of headings before MDX sees them.
  const page = readFileSync(path, 'utf8').replace(/^(#+ .*[^\\])(\{#[\w-]+\})/gm, '$1\\$2')
  for (const [name, run] of [['MDX 1', mdx1], ['MDX 3', compile]]) {
    const options = run == mdx1 ? {} : {remarkPlugins: [frontmatter, gfm]}
    await run(page, options).then(() => console.log(name), () => {})
  }
}
"""
_EXTENSIONS = """admonition attr_list def_list footnotes md_in_html pymdownx.details pymdownx.keys
    pymdownx.superfences pymdownx.tabbed"""


def translate(source: Path, out: Path, engine: str = APERTIUM) -> dict[Path, bytes]:
    out.mkdir(parents=True, exist_ok=True)
    command = [str(QTLEAP), "translate", "-s", "en", "-t", "es", "--engine", engine]
    subprocess.run([*command, source, "-o", out], check=True, capture_output=True)
    return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


def compiled(folder: Path, tools: Path) -> Counter[str]:
    command = ["node", "--input-type=module", "-e", _COMPILE, *map(str, folder.rglob("*.mdx"))]
    return Counter(subprocess.check_output(command, cwd=tools, text=True).splitlines())


def broken_links(folder: Path, tools: Path) -> set[tuple[str, str]]:
    """Each page with each of its links that MkDocs cannot follow."""
    with TemporaryDirectory() as place:
        config = Path(place, "mkdocs.yml")
        settings = {"site_name": "a", "docs_dir": str(folder), "theme": "material"}
        config.write_text(json.dumps(settings | {"markdown_extensions": _EXTENSIONS.split()}))
        command = [str(tools / "venv/bin/mkdocs"), "build", "-f", str(config)]
        log = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    return set(re.findall(r"Doc file '(.*?)' contains an? [\w ]*link '(.*?)'", log))


def cost(path: Path) -> tuple[float, float]:
    """CPU seconds and peak MB to read a page and write it with every segment changed."""

    def run() -> None:
        file = load(path, str(format_of(path)), "en", "es")
        for segment in file.segments:
            segment.target = type(segment.source)(segment.source.string + " x")
        file.render()

    run()
    start = time.process_time()
    run()
    seconds = time.process_time() - start
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def main(data: Path, tools: Path) -> None:
    with TemporaryDirectory() as place:
        out = Path(place)
        for site in _SITES:
            first = translate(data / site, out / site)
            is_same = translate(data / site, out / site, "false") == first
            print(f"{site}: a second run, with no engine, changes nothing: {is_same}")
        for name, root in ("source", data), ("translation", out):
            pages = len(list((root / _MDX).rglob("*.mdx")))
            print(f"{name}: of {pages} pages, these compile: {dict(compiled(root / _MDX, tools))}")
        old, new = (broken_links(root / _MKDOCS, tools) for root in (data, out))
        print(f"MkDocs: {len(old)} broken links in the source; new ones: {sorted(new - old)}")
        for site in _MDX, _MKDOCS, _SITES[-1]:
            page = max((data / site).rglob("*.md*"), key=lambda path: path.stat().st_size)
            for times in 1, 10:
                (copy := out / page.name).write_bytes(page.read_bytes() * times)
                print("{} x{}: {:.2f} s, {:.1f} MB".format(page.name, times, *cost(copy)))


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
