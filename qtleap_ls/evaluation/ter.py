"""TER's edits by sacreBLEU's own search for shifts, with the distances from rapidfuzz."""

from collections import Counter
from functools import partial

from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics import lib_ter


def count_edits(given: list[str], wanted: list[str]) -> int:
    if not wanted:
        return len(given)
    numbers = {word: number for number, word in enumerate({*given, *wanted})}
    words, goal = [numbers[word] for word in given], [numbers[word] for word in wanted]
    in_beam = lib_ter.BeamEditDistance(goal)
    # sacreBLEU looks only near the diagonal, from which a path this cheap cannot stray.
    safe = 2 * (lib_ter._BEAM_WIDTH - 2) - abs(len(words) - len(goal))

    def distance(words: list[int]) -> int:
        least = Levenshtein.distance(words, goal)
        return least if least <= safe else int(in_beam(words)[0])

    def measure(current: list[int], words: list[int]) -> tuple[int, str]:
        """The search needs the path for the current words, and only a distance for the others."""
        return in_beam(words) if words is current else (distance(words), "")

    # No order of the words needs fewer edits than this, and a shift is itself an edit.
    floor = max(len(words), len(goal)) - (Counter(words) & Counter(goal)).total()
    shifts = tried = 0
    while (edits := distance(words)) > floor + 1:
        gain, words, tried = lib_ter._shift(words, goal, partial(measure, words), tried)
        if gain <= 0 or tried >= lib_ter._MAX_SHIFT_CANDIDATES:
            break
        shifts += 1
    return shifts + edits
