"""The discriminative model, by feature set: python -m benchmarks.word_choice DATA_FOLDER [LANG]

It is trained on LibreOffice Help, and tested on other paragraphs of it and on GNOME Help. The
test pairs are aligned together with the training pairs, to tell which word the reference has.
"""

import gc
import sys
from collections.abc import Iterator
from itertools import chain, product
from pathlib import Path
from tempfile import TemporaryDirectory

from sacrebleu import corpus_bleu

from qtleap_ls import Analyze, Disambiguate, Pipeline, Scenario, Segment, Translator
from qtleap_ls.analysis.vectors import load_vectors
from qtleap_ls.core.scenario import Step
from qtleap_ls.lexical.alignment.corpus import aligned_documents, read_texts
from qtleap_ls.lexical.word_choice.discriminative import ChoiceModel
from qtleap_ls.lexical.word_choice.features import NODES, SENSES, ChoiceFeatures, shrink

from .lexical import sides
from .quality import ENGINES


def feature_sets() -> Iterator[tuple[str, ChoiceFeatures]]:
    yield "no senses", ChoiceFeatures("none")
    yield "both, parent, probabilities", ChoiceFeatures(probabilities=True)
    for senses, nodes in product(SENSES, NODES):
        if senses != "none":
            yield f"{senses}, {nodes}", ChoiceFeatures(senses, nodes)
    yield (
        "both, parent, embeddings",
        ChoiceFeatures(embeddings=shrink(load_vectors("en_core_web_lg"))),
    )


def translate(model: ChoiceModel, name: str, test: list[Segment]) -> None:
    """BLEU of the engine alone, and with the model's confident nouns as its terms."""
    sources = [segment.source.string for segment in test]
    references = [segment.target.string for segment in test if segment.target]
    with TemporaryDirectory() as folder:
        model.save(path := f"{folder}/model")
        steps = Step("Analyze", {}), Step("Disambiguate", {}), Step("ChooseWords", {"model": path})
        scenarios = Scenario("alone", ()), Scenario("choose", steps)
        engine = ENGINES[model.languages[1]]
        outputs = [Translator(*model.languages, engine, scenario=s)(sources) for s in scenarios]
    alone, chosen = (corpus_bleu(output, [references]).score for output in outputs)
    print(f"BLEU on {name}: {alone:.2f} alone, {chosen:.2f} with ChooseWords", flush=True)


def main(data: Path, language: str = "es") -> None:
    names = "train/libreoffice", "manuals/libreoffice", "manuals/gnome"
    parts = [list(read_texts(*sides(data, name, language))) for name in names]
    docs = aligned_documents(chain(*parts), "en", language)
    segments = chain.from_iterable(Pipeline([Analyze(), Disambiguate()]).stream(docs))
    train, *tests = ([next(segments) for _ in part] for part in parts)
    gc.freeze()  # or the collector would visit all these tokens again and again
    default = ChoiceModel.train(train, ("en", language), ChoiceFeatures())
    for name, test in zip(names[1:], tests, strict=True):
        translate(default, name, test)
    print(f"Words as in the reference, en-{language} (target: more than the commonest translation)")
    for label, features in feature_sets():
        model = ChoiceModel.train(train, ("en", language), features)
        for name, test in zip(names[1:], tests, strict=True):
            print(f"  {label:29}{Path(name).name:13}{model.evaluate(test)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
