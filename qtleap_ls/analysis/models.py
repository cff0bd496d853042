"""Finding and loading spaCy pipelines. Nothing is downloaded here: `qtleap download` does that."""

from __future__ import annotations

import re
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError, MissingError, needs_extra
from ..core.files import StrPath, cache_folder
from ..core.languages import base_language

if TYPE_CHECKING:
    from spacy.language import Language

_LANGUAGE = re.compile(r"[a-z]{2,3}([-_][a-z0-9]{2,4})?", re.IGNORECASE)
_PIPELINE = re.compile(r"[a-z]{2,3}_[a-z]+_[a-z]+_(sm|md|lg|trf)")

_loaded: dict[str, Language] = {}
_loading = threading.Lock()


def model_name(name_or_language: str) -> str:
    """A language code means its small pipeline: `de_core_news_sm` for `de`."""
    if not _LANGUAGE.fullmatch(name_or_language):
        return name_or_language
    language = base_language(name_or_language)
    return f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"


def is_pipeline_name(name: str) -> bool:
    """Whether a name is spelt as spaCy's published pipelines are."""
    return bool(_PIPELINE.fullmatch(name))


def model_files(model: StrPath | None) -> list[Path]:
    """A pipeline's folder, if it is given as one. A name is looked up anew on each machine."""
    folder = Path(model_name(str(model)))
    return [folder] if model and folder.is_dir() else []


def find_spacy(name_or_language: StrPath) -> Path:
    """The folder of a pipeline: the one given, an installed package's, or one in our cache."""
    with needs_extra("analysis"):
        from spacy.util import get_package_path, is_package

    name = model_name(str(name_or_language))
    places = [Path(name)]
    if name.isidentifier():
        places += [get_package_path(name)] if is_package(name) else []
        places += [cache_folder("spacy") / name]
    for place in places:
        # A package keeps its data one level down, in a folder named after its version.
        for config in (place / "config.cfg", *place.glob(f"{place.name}-*/config.cfg")):
            if config.is_file():
                return config.parent
    if is_pipeline_name(name):
        raise MissingError(f"the spaCy model {name} is not installed; run: qtleap download {name}")
    raise MissingError(f"no spaCy model {name}; give a language, an installed model or its folder")


def load_spacy(name_or_language: StrPath, **options: Any) -> Language:
    """Load a pipeline once for each set of `spacy.load` options. Callers share it unchanged."""
    key = repr((str(name_or_language), sorted(options.items())))
    with _loading:
        if key not in _loaded:
            _loaded[key] = _load(find_spacy(name_or_language), options)
        return _loaded[key]


def _load(folder: Path, options: dict[str, Any]) -> Language:
    import spacy

    try:
        return spacy.load(folder, **options)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError.at(folder, None, f"spaCy cannot load this model: {cause}") from error
