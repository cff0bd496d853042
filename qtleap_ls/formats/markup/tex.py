"""TeX formulas, in the delimiters that MathJax and KaTeX know. The patterns are verbose ones."""


def _between(opener: str, closer: str) -> str:
    """`\\[a + b\\]` is a formula, while `\\[see below\\]` is text in escaped brackets."""
    inside = rf"(?:(?!\\[{opener}{closer}]).)"
    is_formula = rf"(?={inside}*?(?:[\^=+<>]|\w_|\\[a-zA-Z])) | (?!{inside}*?[^\W\d_]{{3}})"
    return rf"\\\\?{opener}(?:{is_formula}){inside}++\\{closer}"


_INLINE, _DISPLAY = _between(r"\(", r"\)"), _between(r"\[", r"\]")
FORMULA = rf"""\$\$[^$]++\$\$ | {_INLINE} | {_DISPLAY}
    | \\begin\{{(?P<environment>[a-zA-Z]++\*?)\}}
      (?:(?!\\(?:begin|end)\{{(?P=environment)\}}).){{0,5000}}+\\end\{{(?P=environment)\}}"""
# Prices and variables, as in `$5 or $6` and `$HOME/$USER`, are none.
IN_DOLLARS = r"""(?<!\w)\$(?:(?![\s\d]|[A-Z_]{2}|[({])|(?=[^\s$][^$`\n]*?[\\^=]|\d++[a-z]\b))
    [^$`\n]++(?<!\s)\$(?!\w)"""
