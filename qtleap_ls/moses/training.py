"""The options of Moses's train-model.perl that match a factored corpus (D5.7 3.2, 3.3 and 7)."""

import shlex
from collections.abc import Iterable, Iterator

from .annotate import SideSettings
from .factors import FACTORS, MOSES_MAX_FACTORS, Factors


def training_commands(prefix: str, source: SideSettings, target: SideSettings) -> str:
    """A command for each way to train on the corpus, after a comment that says what it is."""
    corpus = f"--corpus {shlex.quote(prefix)} --f {source.language} --e {target.language}"
    ways = training_options(Factors(source.factors), Factors(target.factors))
    return "".join(f"# {title}\ntrain-model.perl {corpus} {way}\n" for title, way in ways)


def training_options(source: Factors, target: Factors) -> Iterator[tuple[str, str]]:
    """Each choice of decoding paths for these factors: a description, and its options."""
    word, target_word = source.word, target.word
    stems = [side.position("lemma", "lower", "form") for side in (source, target)]
    common = (
        f"--alignment-factors {stems[0]}-{stems[1]} --reordering-factors {word}-{target_word} "
        f"--input-factor-max {len(source) - 1}"
    )

    def paths(*tables: Iterable[int]) -> str:
        inputs = [",".join(map(str, sorted(table))) for table in tables]
        outputs = ",".join(map(str, range(len(target))))
        steps = ":".join(f"t{n}" for n in range(len(tables)))
        mappings = "+".join(f"{table}-{outputs}" for table in inputs)
        return f"{common} --translation-factors {mappings} --decoding-steps {steps}"

    yield "one path, from all factors together", paths(range(len(source)))
    for at, (name, *_) in enumerate(source.alternatives):
        if not FACTORS[name].needs.endswith("senses"):
            continue
        if at != word:
            yield f"the word, or the word with its {name} (D5.7 3.3)", paths([word], [word, at])
            yield f"the {name}, or else the word (D5.7 7)", paths([at], [word])
        if at == 0 and {"lemma", "pos"} <= set(source.names):
            lemma, pos = source.names.index("lemma"), source.names.index("pos")
            yield f"the {name} or the lemma, with the tag (D5.7 3.2)", paths([0, pos], [lemma, pos])


def width_warning(*sides: Factors) -> str:
    """What a default build of Moses cannot do with so many factors, if anything."""
    width = max(map(len, sides))
    if width < MOSES_MAX_FACTORS:
        return ""
    if width == MOSES_MAX_FACTORS:
        trouble = f"{width} factors leave none free for -placeholder-factor"
    else:
        trouble = f"{width} factors are too many, and leave none for -placeholder-factor,"
    return f"{trouble} in a default build of Moses; use fewer, or build it with --max-factors"
