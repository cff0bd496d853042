"""MDX: Markdown with imports, JSX and expressions, and without indented code."""

from functools import partial

from . import markdown

read = partial(markdown.read, is_mdx=True)
