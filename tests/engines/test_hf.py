import json
import re

import pytest

from qtleap_ls import ConfigError, EngineError, Translator
from qtleap_ls.engines.hf import MAX_PIECES, NeuralEngine

T5 = "google-t5/t5-small"


@pytest.fixture(scope="module")
def t5():
    return NeuralEngine(T5, "en", "de")


@pytest.fixture(scope="module")
def marian(tmp_path_factory):
    """A folder with a tiny Marian model that has learned two sentences."""
    import sentencepiece
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    pairs = {"Good day.": "Guten Tag.", "Thank you.": "Danke sehr."}
    home = tmp_path_factory.mktemp("marian")
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*pairs, *pairs.values()]),
        model_prefix=str(home / "pieces"),
        model_type="char",
        minloglevel=2,
    )
    pieces = sentencepiece.SentencePieceProcessor(str(home / "pieces.model"))
    words = ["</s>", "<unk>", *map(pieces.id_to_piece, range(3, len(pieces))), "<pad>"]
    (home / "vocab.json").write_text(json.dumps({word: n for n, word in enumerate(words)}))
    spm = str(home / "pieces.model")
    tokenizer = MarianTokenizer(spm, spm, str(home / "vocab.json"))
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    config = MarianConfig(
        **{
            f"{side}_{name}": size
            for side in ("encoder", "decoder")
            for name, size in sizes.items()
        },
        vocab_size=len(words),
        d_model=32,
        dropout=0.0,
        scale_embedding=True,
        pad_token_id=len(words) - 1,
        decoder_start_token_id=len(words) - 1,
    )
    torch.manual_seed(0)
    model = MarianMTModel(config)
    batch = tokenizer(
        list(pairs), text_target=list(pairs.values()), padding=True, return_tensors="pt"
    )
    batch["labels"][batch["labels"] == config.pad_token_id] = -100
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(150):
        model(**batch).loss.backward()
        model.get_input_embeddings().weight.grad[-1] = 0  # Marian starts from a zero vector
        optimizer.step()
        optimizer.zero_grad()
    folder = home / "Helsinki-NLP" / "opus-mt-en-de"
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def test_with_no_engine_opus_mt_is_taken_and_converted_once(marian, run, tmp_path):
    # A folder of the model's name is found before the hub is asked.
    command = f"cd {marian.parent.parent} && QTLEAP_CACHE={tmp_path} qtleap translate -s en -t de"
    assert run(command, "Thank you. Good day.\n").out == "Danke sehr. Guten Tag.\n"
    [converted] = tmp_path.rglob("model.bin")
    made = converted.stat().st_mtime_ns
    assert run(f"{command} --engine hf:{marian}", "Good day.\n").out == "Guten Tag.\n"
    assert [path.stat().st_mtime_ns for path in tmp_path.rglob("model.bin")] == [made]


def test_t5_translates_every_sentence_and_keeps_what_it_cannot_write(t5):
    source = "Open <b>the file</b> ~/.config/app.ini. Then press ⌘ and wait. Thank you."
    [line] = Translator("en", "de", t5)([source])
    assert re.fullmatch(r".*<b>.*Datei.*</b>.* ~/\.config/app\.ini\. .*⌘.*\. .*[dD]ank.*", line)


@pytest.mark.parametrize(("style", "read"), [(None, "xxPATH1xx"), ("numbered", "xxxPATH1xxx")])
def test_a_model_reads_short_placeholders_unless_told_otherwise(t5, monkeypatch, style, read):
    asked, translate = [], t5._translate
    monkeypatch.setattr(t5, "_translate", lambda lines: asked.extend(lines) or translate(lines))
    [line] = Translator("en", "de", t5, style=style)(["Open /etc/hosts now."])
    assert asked == [f"Open {read} now."]
    assert "/etc/hosts" in line


def test_a_capital_that_the_model_lacks_is_not_lost(t5):
    opening, changes = t5(["Open the file. Then save it.", "Save all changes to the package."])
    assert opening.startswith("Öffnen Sie") and "Änderungen" in changes
    assert re.fullmatch("Öl .* Österreich.*", t5(["Oil is expensive in Austria."])[0])


def test_a_long_sentence_is_halved_and_never_cut_off(t5):
    sentence = ", ".join(f"house {number} is red" for number in range(300))
    pieces = list(t5._encode(sentence))
    assert max(map(len, pieces)) <= MAX_PIECES
    texts = ["".join(piece[:-1]).replace("▁", " ").partition(": ")[2] for piece in pieces]
    assert " ".join(texts) == sentence


def test_a_wrong_model_or_pair_is_named(tmp_path):
    with pytest.raises(ConfigError, match="en to de, en to fr, en to ro, and not en to cs"):
        NeuralEngine(T5, "en", "cs")
    with pytest.raises(EngineError, match="cannot load the model"):
        NeuralEngine(str(tmp_path), "en", "de")


def test_answers_are_cached_in_the_order_of_their_lines(t5, monkeypatch):
    lines = ["The house is small and old.", "Thank you.", "Good morning, all."]
    expected = Translator("en", "de", t5, cache=False)(lines)
    assert Translator("en", "de", t5)(lines) == expected
    monkeypatch.setattr(t5, "_translator", None)
    assert Translator("en", "de", t5)(lines[::-1]) == expected[::-1]
