"""Jobs for the runner's tests. Workers import them by name."""

import os
import signal
import subprocess
import time
from pathlib import Path

from qtleap_ls import Block, Document, InputError
from qtleap_ls.formats.lines import parse_lines


def shout(record="", suffix_file="", seconds=0.0):
    """Upper-case a shard. Some shards are orders; `record` gets a file for each shard worked on."""
    suffix = Path(suffix_file).read_text() if suffix_file else ""
    built = os.urandom(4).hex()

    def work(shard):
        number, text = shard
        if record:
            Path(record, f"{number}-{os.getpid()}-{built}").touch()
        if text == "fail":
            raise InputError.at("corpus.txt", number, "no good")
        if text == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        if text == "print":
            print("chatter", flush=True)
        if text == "hang\n":
            child = subprocess.Popen(["sleep", "600"])
            Path("pids").write_text(f"{os.getpid()} {child.pid}")
            child.wait()
        time.sleep(seconds * (number % 3))
        return number, text.upper() + suffix

    return work


def shout_late(record):
    """Reads all its shards before it answers, and fails at the end if one says so."""

    def work(shards):
        shards = list(shards)
        Path(record, f"{shards[0][0]}-{os.getpid()}-{len(shards)}").touch()
        yield from ((number, text.upper()) for number, text in shards)
        if any(text == "fail" for _, text in shards):
            raise InputError("found out too late")

    return work


class Reverse(Block):
    def process(self, doc):
        for segment in doc:
            segment.target = type(segment.source)(segment.source.string[::-1])
        return doc


def run_scenario(scenario):
    pipeline = scenario.pipeline()
    return lambda shard: pipeline.process(Document(parse_lines(shard[1]), "en")).translations
