"""A sentence's matches with their scores, and what becomes of them: D5.7's Figure 4."""

from dataclasses import dataclass

from ...core.block import Pipeline
from ...core.document import Document
from ...core.errors import ConfigError
from ...core.scenario import Scenario
from .block import Gazetteer

STAND_IN = "Menu"  # the paper's; an engine gets a placeholder, since it would translate a word


@dataclass
class ExplainedMatch:
    """One match. It is `kept` if it is a label, or a part of one, in the end."""

    text: str
    start: int
    end: int
    id: str
    score: float
    evidence: dict[str, float]
    translations: dict[str, float]
    kept: bool


@dataclass
class Explanation:
    """`masked` has a stand-in for each label (Figure 4e), and `localized` its wording (4f)."""

    sentence: str
    matches: list[ExplainedMatch]
    masked: str
    localized: str

    def __str__(self) -> str:
        lines = [self.sentence]
        for match in self.matches:
            name = " ".join(filter(None, (match.text, match.id)))
            verdict = " | ".join(list(match.translations)[:3]) or "as it is"
            reasons = ", ".join(f"{sign} {n:+g}" for sign, n in match.evidence.items() if n)
            outcome = f"-> {verdict}" if match.kept else "dropped"
            lines.append(
                f"  [{name}={match.score:g}] {outcome}  ({reasons or 'no sign of a label'})"
            )
        return "\n".join([*lines, f"masked:    {self.masked}", f"localized: {self.localized}"])


class Explainer:
    """Runs a scenario as far as its Gazetteer, so that what is explained is what would happen."""

    def __init__(self, scenario: Scenario, source: str, target: str) -> None:
        if "Gazetteer" not in scenario:
            raise ConfigError(f"scenario {scenario.name} has no Gazetteer block; add one")
        before, step, _ = scenario.split("Gazetteer")
        blocks = Scenario(scenario.name, (*before.steps, step), scenario.folder).pipeline().blocks
        self.earlier, gazetteer = Pipeline(blocks[:-1]), blocks[-1]
        if not (isinstance(gazetteer, Gazetteer) and gazetteer.paths):
            raise ConfigError("there is no gazetteer to explain; give one with -g")
        self.gazetteer, self.languages = gazetteer, (source, target)
        self.scoring = gazetteer.scorer(source, target)

    def __call__(self, sentence: str) -> Explanation:
        doc = self.earlier.process(Document.from_strings([sentence], *self.languages))
        [text] = doc.texts()
        earlier, matches = list(text.spans), self.scoring.matches(text)
        self.gazetteer.process(doc)
        labels = [span for span in text.spans if span not in earlier]
        explained = [
            ExplainedMatch(
                sentence[match.start : match.end],
                *(match.start, match.end, match.id, match.score, dict(match.evidence)),
                match.translations,
                match.won and any(s.start <= match.start and match.end <= s.end for s in labels),
            )
            for match in matches
        ]
        masked = localized = sentence
        for span in reversed(labels):
            masked = masked[: span.start] + STAND_IN + masked[span.end :]
            localized = localized[: span.start] + text.wording(span) + localized[span.end :]
        return Explanation(sentence, explained, masked, localized)
