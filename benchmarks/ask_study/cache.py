"""A reader whose replies are kept on disk, so that a rerun or a resumed run reads nothing twice."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

from standsfor.questions.reading import Question, Reply, load_reader

_SAVE_EVERY = 64


class CachedReader:
    """Replies are filed under a hash of the question and passage. The model is loaded only for a new question."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        folder.mkdir(parents=True, exist_ok=True)
        self._path = folder / (re.sub(r"[^\w.-]+", "--", name) + ".jsonl")
        lines = self._path.read_text().splitlines() if self._path.exists() else []
        rows = (json.loads(line) for line in lines if line.endswith("}"))  # a killed run can leave half a line
        self._replies = {row["key"]: [Reply((at, to), score) for at, to, score in row["replies"]] for row in rows}

    @property
    def label(self) -> str:
        return Path(self.name).name

    def read(self, questions: Sequence[Question]) -> list[list[Reply]]:
        new = {question for question in questions if _key(question) not in self._replies}
        ordered = sorted(new, key=lambda question: (len(question.passage), question))
        for start in range(0, len(ordered), _SAVE_EVERY):
            self._add(ordered[start : start + _SAVE_EVERY])
        return [self._replies[_key(question)] for question in questions]

    def _add(self, questions: list[Question]) -> None:
        read = load_reader(self.name).read(questions)
        found = {
            _key(question): [Reply(span, round(score, 3)) for span, score in replies]
            for question, replies in zip(questions, read, strict=True)
        }
        self._replies.update(found)
        with self._path.open("a") as file:
            for key, replies in found.items():
                row = {"key": key, "replies": [[*span, score] for span, score in replies]}
                file.write("\n" + json.dumps(row))


def _key(question: Question) -> str:
    return hashlib.sha256(json.dumps(question).encode()).hexdigest()[:20]
