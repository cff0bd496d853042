"""Patching an earlier output so that it has its source's keys. All else in it stays as it is."""

from .history import History, is_outdated, is_placeholder
from .nodes import Node, indent_like, set_children

Margins = tuple[str, str]  # the indentation of a group's keys in the source and in the output


class Merge:
    """Changes the `output`. A key that no source ever had is a person's own, and stays.

    kept: for leaves of the source, the output's leaf that has the translation.
    added: for the others, their copies in the output, which are yet to be filled.
    dropped: the values that have left the output, by key.
    """

    def __init__(self, source: Node, output: Node, history: History) -> None:
        self.kept: dict[Node, Node] = {}
        self.added: dict[Node, Node] = {}
        self.dropped: dict[str, str] = {}
        self._history = history
        self._is_copy = not history and _is_copy(source, output)
        self._merge(source, output, ("", ""))

    def _merge(self, source: Node, output: Node, outer: Margins) -> None:
        nodes = source.children or []
        margins = _margins(source, output, outer)
        changed = {node.form.group for node in nodes if node.form and self._is_outdated(node)}
        self._remove(output, {node.name for node in nodes}, changed)
        present = {node.name: node for node in output.children or ()}
        renewed = set()
        forms: dict[str, Node] = {}  # a translated form of each message, at best `other`
        for node in nodes:
            if node.describes is None and not self._keeps(node, present.get(node.name), margins):
                renewed.add(node.name)
            elif node.form and node.form.group not in changed:
                forms[node.form.group] = node
        for node in nodes:
            sibling = forms.get(node.form.group) if node.form else None
            if sibling and node.name not in present and self._may_lack(node, sibling):
                renewed.remove(node.name)
                self.kept[node] = self.kept[sibling]
        if renewed:
            self._add(source, output, renewed, margins)

    def _remove(self, output: Node, names: set[str], changed: set[str]) -> None:
        """Take out what the source no longer has, with its metadata and its other plural forms."""
        others = [node for node in output.children or () if node.name not in names]
        gone = {
            node.name: node
            for node in others
            if any(leaf.key in self._history and not leaf.is_obsolete for leaf in node.leaves())
        }
        groups = changed | {node.form.group for node in gone.values() if node.form}
        for node in others:
            if node.describes in gone or (node.form and node.form.group in groups):
                gone[node.name] = node
        for node in gone.values():
            self._drop(node)
        set_children(output, [node for node in output.children or () if node.name not in gone])

    def _keeps(self, node: Node, old: Node | None, margins: Margins) -> bool:
        """Whether the output's node can stay, perhaps after changes inside it."""
        if old is None:
            return False
        leaves = list(node.leaves()) if node.is_list or not old.children else []
        if node.children is not None and old.children:
            # Items are told apart only by their places, so one too few may have shifted the rest.
            is_known = any(leaf.key in self._history for leaf in leaves)
            if node.is_list and len(node.children) != len(old.children) and not is_known:
                return False
            self._merge(node, old, margins)
            return True
        # One language may need plural forms where another has a single text.
        leaves, old_leaves = list(node.leaves()), list(old.leaves())
        if not (leaves and old_leaves):
            return not (leaves or old_leaves)
        groups = [*(node.children or ()), *(old.children or ())]
        if not all(one.form for one in groups) or any(map(self._is_outdated, leaves)):
            return False
        if leaves[-1].is_text and not self._is_translation(old_leaves[-1], leaves[-1]):
            return False
        self.kept |= dict.fromkeys(leaves, old_leaves[-1])
        return True

    def _is_translation(self, old: Node, node: Node) -> bool:
        if old.original is not None:  # such a file has no need to copy a source
            is_refused = node.key in self._history and old.value == node.source
            is_refused = is_refused and self._history[node.key].state == "untranslated"
            return bool(old.value.strip()) and not is_refused
        return not (
            self._is_copy or is_placeholder(self._history, node.key, node.source, old.value)
        )

    def _is_outdated(self, leaf: Node) -> bool:
        return is_outdated(self._history, leaf.key, leaf.source)

    def _may_lack(self, node: Node, sibling: Node) -> bool:
        """Whether a translator's plural is whole without this form."""
        is_new = sibling.key in self._history and node.key not in self._history
        return not (is_new or (node.form and node.form.is_required))

    def _add(self, source: Node, output: Node, renewed: set[str], margins: Margins) -> None:
        """Put copies of these in place of the output's, or after what precedes them."""
        nodes, children = source.children or [], output.children or []
        places = {node.name: at for at, node in enumerate(children)}
        is_inline = bool(output.separator and children) and _indentation(output) is None
        following: dict[int, list[Node]] = {}
        place = 0 if children and not children[0].name else -1
        for node in nodes:
            place = places.get(node.name, place if node.name else -1)
            if (node.name if node.describes is None else node.describes) not in renewed:
                continue
            new = node.copy()
            self.added |= zip(node.leaves(), new.leaves(), strict=True)
            indent_like(new, *margins)
            if node.name in places:
                old, children[place] = children[place], new
                new.before, new.space, new.comment = old.before, old.space, old.comment
                new.remark = old.remark or new.remark
                self._drop(old)
            else:
                new.before = ""
                if is_inline and not source.separator:
                    new.space, new.comment, new.remark = " ", "", ""
                following.setdefault(place, []).append(new)
        merged = following.get(-1, [])
        for at, node in enumerate(children):
            merged += node, *following.get(at, ())
        set_children(output, merged, None if is_inline else margins[1])

    def _drop(self, node: Node) -> None:
        self.dropped |= {leaf.key: leaf.value for leaf in node.leaves() if leaf.value.strip()}


def _indentation(group: Node) -> str | None:
    return next((node.indentation for node in group.children or () if "\n" in node.space), None)


def _margins(source: Node, output: Node, outer: Margins) -> Margins:
    """A group whose keys start no line is taken to be indented as its source is."""
    own, other = _indentation(source), _indentation(output)
    own = outer[0] if own is None else own
    return own, outer[1] + own.removeprefix(outer[0]) if other is None else other


def _is_copy(source: Node, output: Node) -> bool:
    """Whether someone began the output by copying the source."""
    sources = {leaf.key: leaf.source for leaf in source.leaves() if leaf.is_text}
    same = [
        leaf.value == sources[leaf.key]
        for leaf in output.leaves()
        if leaf.key in sources and not leaf.form
    ]
    return all(same) and len(same) > len(sources) / 2
