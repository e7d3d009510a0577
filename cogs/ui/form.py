"""A form (Discord's modal) as plain data, kept inside Discord's limits."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cogs.ui.markup import clip
from cogs.ui.screen import Json, Option

SELECT, TEXT_INPUT, LABEL, FILE_UPLOAD = 3, 4, 18, 19


class Question(NamedTuple):
    """Answered from `options` or, with none, typed."""

    id: str
    label: str
    answer: str = ""
    """What it holds to begin with."""
    options: Sequence[Option] = ()
    hint: str = ""
    longest: int = 20
    required: bool = True
    is_file: bool = False

    def payload(self) -> Json:
        control: Json = {"custom_id": self.id, "required": self.required}
        if self.is_file:
            control["type"] = FILE_UPLOAD
        elif self.options:
            options = [each._replace(chosen=each.value == self.answer).payload() for each in self.options[:25]]
            control |= {"type": SELECT, "options": options, "min_values": int(self.required)}
        else:
            control |= {"type": TEXT_INPUT, "style": 1 if self.longest <= 100 else 2, "max_length": self.longest}
            control |= {"value": self.answer} if self.answer else {}
        hint = {"description": clip(self.hint, 100)} if self.hint else {}
        return {"type": LABEL, "label": clip(self.label, 45), "component": control, **hint}


class Form(NamedTuple):
    id: str
    """Its answers are routed as a press of this id."""
    title: str
    questions: Sequence[Question]
    """At most five."""

    def filled(self, answers: Mapping[str, str]) -> "Form":
        return self._replace(
            questions=[each._replace(answer=answers.get(each.id, each.answer)) for each in self.questions]
        )

    def payload(self) -> Json:
        questions = [each.payload() for each in self.questions]
        return {"custom_id": self.id, "title": clip(self.title, 45), "components": questions}


def answers_in(components: Sequence[Json]) -> Iterator[tuple[str, str]]:
    """Of a submitted form, by question."""
    for each in components:
        if "custom_id" in each:
            yield each["custom_id"], each.get("value") or "".join(each.get("values", ()))
        yield from answers_in([each["component"]] if "component" in each else each.get("components", ()))
