"""Translate the example with t5-small, alone and with the blocks around it."""

from pathlib import Path

from qtleap_ls import Translator
from qtleap_ls.engines.hf import NeuralEngine

here = Path(__file__).parent
lines = (here / "helpdesk.txt").read_text().splitlines()
engine = NeuralEngine("google-t5/t5-small", "en", "de")
ours = Translator("en", "de", engine, gazetteers=here / "catalogs/de")

for source, alone, with_blocks in zip(lines, engine(lines), ours(lines), strict=True):
    print(f"source          {source}\nt5-small alone  {alone}\nwith qtleap_ls  {with_blocks}\n")
