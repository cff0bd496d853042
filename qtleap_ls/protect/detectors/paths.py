"""Unix, Windows and registry paths."""

import re

from ...core import kinds
from ..detector import Line, compiled, rule

# A full stop counts only when more of the name follows it, and brackets only in pairs.
_NAME = r"""(?:\.*+(?:
    [\w\x01+@%=*~$\#&-]++ | \{[^\s{}]*+\} | \[[^\s\[\]]*+\] | <[\w-]++> | (?<=/):(?=[a-z])
  | (?<=[/\\])\x02++(?=[/\\\s]|\.\w|$)
))++"""
_CAPITALISED = r"\ [A-Z\d][\w+-]*+"
_UNIX = rf"""(?x)
    (?<![\w/.<*~%$)\]}}\x01+\#-])(?:(?<!\x02)|(?=~|\.|/[a-z]++/))
    (?:~[a-z\d]*+|\.\.?|\$[A-Z_]\w*+|\$\{{\w++\}}|(?=/[^\W\d]|/\.\w|/\*\w))
    (?:/(?:
        [A-Z]\w*+(?:{_CAPITALISED}){{1,2}}(?:(?=/)|\.[a-z]\w++) | Application\ Support
      | {_NAME}(?:\\\ {_NAME})*+ | \.\.?(?=/)
    )?)++
"""
# A space belongs to a Windows path if a backslash follows soon, or if capitals go on.
_WINDOWS = rf"""(?x)
    (?<![\w\\%$])(?:
        [A-Za-z]:(?=\\|/\w) | %\w++(?:\(x86\))?% | \$env:\w++ | HKEY_[A-Z_]++
      | HK(?:LM|CU|CR|CC|U):?
      | \\\\[\w.?$-]++ | \.\.?(?=\\\w) | ~ | (?=\\[A-Z]\w++\\)
      | (?<![.-])\w[\w.-]++(?=\\(?![nrt]|[ux][\da-fA-F]{{2}})\w\w)
    )
    (?:(?:\\\\?|/)(?:
        {_NAME}(?:(?:{_CAPITALISED}(?:\.\w++)*+|\ \(\w++\)|\ and(?=\ Settings)|\ -){{1,4}}
            |\ [a-z]++)(?=\\[\w.])
      | [A-Z]\w*+(?:{_CAPITALISED}(?!:)){{0,3}}+(?:\ \(x86\))?(?!\\)(?:{_NAME})?
      | {_NAME} | \.\.?(?=\\)
    )?)++
"""
_RELATIVE = r"(?<![\w/.%$+*-])\.?\w[\w.+-]*+(?=/)(?:/(?:\.*+[\w+*-]++)++)*+/?"
_MEDIA_TYPE = (
    r"(?:application|multipart|inode|x-[\w-]+)/(?:x-|vnd\.|json|xml|pdf|zip|octet|xhtml|form-|dir)"
    r"|text/(?:x-|html|plain|css|csv|xml|javascript)"
    r"|(?:image|audio|video)/(?:x-|png|jpeg|gif|svg|mp|ogg|web)"
)


def _is_no_word(match: re.Match[str], line: Line) -> bool:
    """Tell `/tmp` from the second word of "and /or" or "Open /Close"."""
    name = match[0][1:]
    if name.isalpha() and name.istitle() and len(name) > 1:
        return name in ("Applications", "Library", "System", "Users", "Volumes")
    return name not in line.words.function_words or name == "etc" or len(name) == 1


def _is_relative_path(match: re.Match[str], line: Line) -> bool:
    """Tell `src/main.c` from `and/or`, `TCP/IP` and `a.doc/b.doc`."""
    first, *rest = match[0].split("/")
    if first in line.words.folders or first[0] == "." or compiled(_MEDIA_TYPE).match(match[0]):
        return True
    if not rest[-1]:  # a slash at its end, unless that only separates it from the next word
        following = line.string[match.end() : match.end() + 1]
        return first.islower() and (len(rest) > 1 or following in ('"', "”", "'"))
    stem, _, extension = rest[-1].rpartition(".")
    return bool(stem) and extension in line.words.extensions


DETECTORS = (
    rule(kinds.PATH, "/", _UNIX, _is_no_word, hint=r"/(?<!\w.).|[~$]"),
    rule(kinds.PATH, "\\:", _WINDOWS, hint=r"\\|:/"),
    rule(kinds.PATH, "/", _RELATIVE, _is_relative_path),
)
