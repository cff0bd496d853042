"""Around a model or a service: each answer is saved as it comes, and is not asked for again."""

from ..core.document import Languages
from .base import Engine, Hypothesis, Request
from .store import AnswerStore, digest, has_words


class SavingEngine(Engine):
    """An engine behind a store, whose keys are `signature`, the languages and the request."""

    def __init__(self, engine: Engine, store: AnswerStore, signature: str) -> None:
        self._engine, self._store, self._signature = engine, store, signature
        self.capabilities = engine.capabilities

    def request_key(self, request: Request) -> object:
        return self._engine.request_key(request)

    def translate(self, requests: list[Request], languages: Languages) -> list[list[Hypothesis]]:
        keys = self._keys(requests, languages)
        answers = self._store.get(keys)
        new = {key: one for key, one in zip(keys, requests, strict=True) if key not in answers}
        new_keys = list(new)
        for batch in self._engine.batches(list(new.values()), languages) if new else ():
            answers.update(arrived := {new_keys[at]: answer for at, answer in batch.items()})
            self._store.put(pair for pair in arrived.items() if is_usable(pair[1], new[pair[0]]))
        return [answers[key] for key in keys]

    def forget(self, requests: list[Request], languages: Languages) -> None:
        self._store.remove(self._keys(requests, languages))

    def _keys(self, requests: list[Request], languages: Languages) -> list[bytes]:
        return [digest(self._signature, *languages, self.request_key(one)) for one in requests]


def is_usable(hypotheses: list[Hypothesis], request: Request) -> bool:
    """A refusal, or an answer that lacks all of its line's words, is asked for again next time."""
    if not (hypotheses and hypotheses[0].line.strip()):
        return False
    line, answer = request.line.lower(), hypotheses[0].line.lower()
    for placeholder in (slot.placeholder.lower() for slot in request.slots):
        line, answer = line.replace(placeholder, ""), answer.replace(placeholder, "")
    return has_words(answer) or not has_words(line)
