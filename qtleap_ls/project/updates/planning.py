"""Reading the outputs of a run, and refusing it if one of them cannot be updated."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...core.document import Languages
from ...core.errors import InputError
from ...formats.documents import PAGES, File
from ...formats.languages import closeness
from ..shards import Shard, load_shard
from .base import Mode, NoRecordError, Task, Update
from .catalog import CatalogUpdate
from .keyed import KeyedUpdate
from .lock import source_of
from .orphans import find_orphans, is_like, renamed
from .output import Output
from .page import PageUpdate
from .reuse import share_translations


@dataclass
class Updates:
    """The plans for all outputs.

    found: what each output held, by its path.
    renamed: outputs that go, since their sources have other names now.
    orphans: pages whose sources have gone.
    abandoned: outputs that stay though their sources have gone, since people have worked on them.
    """

    updates: list[Update] = field(default_factory=list)
    found: dict[Path, bytes] = field(default_factory=dict)
    renamed: list[Path] = field(default_factory=list)
    orphans: list[PageUpdate] = field(default_factory=list)
    abandoned: list[Path] = field(default_factory=list)


def plan_updates(
    sources: Mapping[Task, Shard],
    folders: Sequence[tuple[Path, Path]],
    languages: Languages,
    mode: Mode,
) -> Updates:
    outputs = {task: Output.read(task.output, lenient=mode == "overwrite") for task in sources}
    new = [task for task in sources if not outputs[task].lock]
    in_use = {task.output for task in sources}
    own = {o.path: o for pair in folders for o in find_orphans(*pair, languages, in_use)}
    # A single file may be a neighbour's new name too, but that neighbour is not ours to remove.
    lone = {t.output.parent for t in new if not any(out in t.output.parents for _, out in folders)}
    near = {o.path: o for folder in lone for o in find_orphans(None, folder, languages, in_use)}
    result = Updates(found={o.path: o.data for o in (*outputs.values(), *own.values())})

    if orphans := list((near | own).values()):
        strings = {task: _strings(load_shard(sources[task], languages)) for task in new}
        for task, orphan in renamed(orphans, strings).items():
            outputs[task] = replace(orphan, data=outputs[task].data or orphan.data)
            if own.pop(orphan.path, None) or not orphan.data:
                result.renamed.append(orphan.path)
    unknown = []
    for task, output in outputs.items():
        file = load_shard(sources[task], languages)
        if why := _mismatch(task, file, output, languages):
            if output.data and mode != "overwrite":
                fix = "write to another file, or give --overwrite"
                raise InputError.at(task.output, None, f"this {why}; {fix}")
            output = replace(output, lock=None)
        try:
            kind = PageUpdate if file.layout else KeyedUpdate if file.keyed else CatalogUpdate
            result.updates.append(kind(task, file, output, languages, mode))
        except NoRecordError:
            unknown.append(task.output)
    if unknown:
        more = f" (and {len(unknown) - 1:,} more)" if len(unknown) > 1 else ""
        fix = (
            "give --adopt if it translates the source as that is now, or --overwrite to replace it"
        )
        raise InputError(f"{unknown[0]}{more} exists, and no lock file says what it is; {fix}")

    pages = [page for orphan in own.values() if (page := _without_source(orphan, languages))]
    if mode != "overwrite":
        share_translations([*result.updates, *pages])
    result.orphans = pages
    leaving = {page.task.output for page in pages if not page.has_own_work}
    result.abandoned = [path for path in own if path not in leaving and own[path].data]
    return result


def _strings(file: File) -> set[str]:
    return {segment.source.string for segment in file.segments}


def _mismatch(task: Task, file: File, output: Output, languages: Languages) -> str:
    """An update from the wrong source or language would replace all that the output has."""
    if not (lock := output.lock):
        return ""
    header, origin = lock.header, source_of(output.path, lock.header)
    pairs = list(zip(header.languages, languages, strict=True))
    if file.keyed and file.keyed.languages is None:  # it holds any number of targets
        pairs.pop()
    # A catalog that merges itself also declares its language.
    if header.format != task.format or any(
        closeness(*pair) < 2 - bool(file.merge) for pair in pairs
    ):
        return "was translated as {} from {} to {}".format(header.format, *header.languages)
    is_other = origin.is_file() and origin != Path(os.path.abspath(task.source))
    if is_other and not (file.merge or is_like(lock, _strings(file))):
        return f"translates {os.path.relpath(origin)}"
    return ""


def _without_source(orphan: Output, languages: Languages) -> PageUpdate | None:
    assert orphan.lock
    header = orphan.lock.header
    if header.format not in (*PAGES, "text") or (not orphan.lock.records and orphan.data):
        return None
    task = Task(str(source_of(orphan.path, header)), orphan.path, header.format)
    return PageUpdate(task, None, orphan, languages, "update")
