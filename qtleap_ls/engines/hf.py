"""Marian and T5 models from Hugging Face or a folder, converted once for CTranslate2."""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Self

from ..analysis.by_sentence import Sentences
from ..core.document import Languages
from ..core.errors import ConfigError, EngineError, needs_extra
from ..core.files import cache_folder, fingerprint
from ..core.languages import base_language, resource
from .base import Batch, Capabilities, LineEngine, Request

# Marian has 512 positions, and a translation can be much longer than its source.
MAX_PIECES = 200
_BATCH_SIZE = 48
_CONVERSION = 1
_DECODING = 1  # raise it when a change here changes answers, so that cached ones are not used


def default_model(source_language: str, target_language: str) -> str:
    return f"Helsinki-NLP/opus-mt-{base_language(source_language)}-{base_language(target_language)}"


class NeuralEngine(LineEngine):
    """Greedy decoding in int8, sentence by sentence."""

    def __init__(self, model: str, source_language: str, target_language: str) -> None:
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
        with needs_extra("neural"):
            import ctranslate2
            from transformers import AutoTokenizer

        folder = _converted(model)
        self._language = source_language
        self._tokenizer = AutoTokenizer.from_pretrained(folder / "tokenizer")
        config = json.loads((folder / "tokenizer/config.json").read_bytes())
        self._prefix = _task_prefix(model, config, source_language, target_language)
        self._translator = ctranslate2.Translator(str(folder / "model"), compute_type="int8")
        self._capitals = resource("languages/capitals").get(base_language(target_language), {})
        self.signature = f"hf {folder.name} {_DECODING} {ctranslate2.__version__}"
        self._is_unknown = cache(self._lacks)
        # Short placeholders do, since it cannot shift lines, and each subword piece costs time.
        self.capabilities = Capabilities(
            "compact", keeps_lines=True, by_sentence=True, lacks=self._is_unknown
        )

    @classmethod
    def load(cls, name: str, languages: Languages, timeout: float | None) -> Self:
        return cls(name or default_model(*languages), *languages)

    @classmethod
    def files(cls, name: str) -> list[str]:
        return [name] if name else []

    def __call__(self, lines: list[str]) -> list[str]:
        cut = [Sentences(line, self._language) for line in lines]
        distinct = list(dict.fromkeys(piece for line in cut for piece in line.pieces))
        translations = dict(zip(distinct, self._translate(distinct), strict=True))
        return [line.join([translations[piece] for piece in line.pieces]) for line in cut]

    def batches(self, requests: list[Request], languages: Languages) -> Iterator[Batch]:
        """By length, since a batch takes as long as its longest sentence.

        Rounding in int8 depends on the batch. With a fixed size, a resumed run has the same ones.
        """
        order = sorted(range(len(requests)), key=lambda at: len(requests[at].line))
        for start in range(0, len(order), _BATCH_SIZE):
            batch = order[start : start + _BATCH_SIZE]
            answers = self.translate([requests[at] for at in batch], languages)
            yield dict(zip(batch, answers, strict=True))

    def _lacks(self, character: str) -> bool:
        return self._tokenizer.unk_token_id in self._tokenizer.encode(character)

    def _translate(self, sentences: list[str]) -> Iterator[str]:
        parts = [list(self._encode(sentence)) for sentence in sentences]
        outputs = iter(self._decode([part for sentence in parts for part in sentence]))
        for sentence in parts:
            texts = list(islice(outputs, len(sentence)))
            yield " ".join(texts) if all(texts) else ""

    def _encode(self, sentence: str) -> Iterator[list[str]]:
        """The model's input; a sentence that is too long is halved, and never cut off."""
        ids = self._tokenizer.encode(self._prefix + sentence)
        if len(ids) <= MAX_PIECES:
            yield self._tokenizer.convert_ids_to_tokens(ids)
            return
        middle = len(sentence) // 2
        breaks = (sentence.rfind(mark, middle // 2, middle) + len(mark) for mark in (", ", " "))
        at = next((position for position in breaks if position > 1), middle)
        yield from self._encode(sentence[:at].rstrip())
        yield from self._encode(sentence[at:])

    def _decode(self, sources: list[list[str]], **options: Any) -> list[str]:
        """Translate. A model that loops gets one more try, and after that its answer is empty."""
        if not sources:
            return []
        limits = [2 * len(source) + 30 for source in sources]
        results = self._translator.translate_batch(
            sources,
            beam_size=1,
            batch_type="tokens",
            max_batch_size=2048,
            max_input_length=0,
            max_decoding_length=max(limits),
            **options,
        )
        outputs = [result.hypotheses[0] for result in results]
        texts = list(map(self._spell, sources, outputs))
        looping = [i for i, limit in enumerate(limits) if len(outputs[i]) >= limit]
        again = [sources[i] for i in looping]
        second = [""] * len(again) if options else self._decode(again, no_repeat_ngram_size=6)
        for i, text in zip(looping, second, strict=True):
            texts[i] = text
        return texts

    def _spell(self, source: list[str], output: list[str]) -> str:
        unknown = self._tokenizer.unk_token
        is_capital = unknown in output and unknown not in source
        ids = self._tokenizer.convert_tokens_to_ids(output)
        text: str = self._tokenizer.decode(ids, skip_special_tokens=not is_capital)
        if is_capital:
            text = re.sub(rf"{re.escape(unknown)}([^\W\d]*)", self._with_capital, text)
        return text.strip()

    def _with_capital(self, word: re.Match[str]) -> str:
        """The word with the capital that the model lacks: t5-small's `<unk>ffnen` is `Öffnen`."""
        fitting = (c for c, rest in self._capitals.items() if re.match(rest, word[1]))
        return next(filter(self._is_unknown, fitting), "") + word[1]


def _converted(model: str) -> Path:
    """The cache folder that holds the model for CTranslate2, and its tokenizer."""
    files = sorted(path for path in Path(model).glob("*") if path.is_file())
    stamps = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    folder = cache_folder("engines") / fingerprint((), stamps or model, _CONVERSION)
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            _convert(model, made := Path(scratch, "made"))
            try:
                made.rename(folder)
            except OSError:
                if not folder.exists():  # otherwise another process finished first
                    raise
    return folder


def _convert(model: str, folder: Path) -> None:
    with needs_extra("neural"):
        from ctranslate2.converters import TransformersConverter
        from transformers import AutoConfig, AutoTokenizer

    try:
        config = AutoConfig.from_pretrained(model)
        if config.model_type not in ("marian", "t5", "mt5"):
            raise ConfigError(f"hf: takes Marian and T5 models, and {model} is {config.model_type}")
        AutoTokenizer.from_pretrained(model).save_pretrained(folder / "tokenizer")
        config.save_pretrained(folder / "tokenizer")
        TransformersConverter(model).convert(str(folder / "model"), quantization="int8")
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        fix = "check its name and your connection, or choose another with --engine"
        raise EngineError(f"cannot load the model {model} ({cause}); {fix}") from error


def _task_prefix(model: str, config: dict[str, Any], source: str, target: str) -> str:
    """What T5 must be told before each sentence. Marian knows one pair, and needs nothing."""
    if config["model_type"] == "marian":
        return ""
    tasks = {
        tuple(name.removeprefix("translation_").split("_to_")): task["prefix"]
        for name, task in (config.get("task_specific_params") or {}).items()
        if name.startswith("translation_")
    }
    pair = base_language(source), base_language(target)
    if tasks and pair not in tasks:
        known = ", ".join(" to ".join(pair) for pair in tasks)
        raise ConfigError(f"{model} translates {known}, and not {source} to {target}")
    return str(tasks.get(pair, ""))
