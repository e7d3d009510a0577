"""Versions of what is stored, and the steps that bring old data up to date."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from pydantic import BaseModel, model_validator

Json = dict[str, Any]


class UnknownVersion(ValueError):
    """Written by a newer version, or damaged."""


@dataclass(slots=True)
class Versions:
    name: str
    steps: tuple[Callable[[Json], Json], ...] = ()
    """The first takes format 1 to format 2, and so on. Add one to change the format; never edit a released one."""

    @property
    def version(self) -> int:
        return len(self.steps) + 1

    def stamp(self, data: Mapping[str, Any]) -> Json:
        return {"format": self.version, **data}

    def upgrade(self, stored: Mapping[str, Any]) -> Json:
        """The data in today's format, without its stamp. Data with no stamp is format 1."""
        data = dict(stored)
        found = data.pop("format", 1)
        if found not in range(1, self.version + 1):
            raise UnknownVersion(f"{self.name} format {found} is newer than this version reads ({self.version})")
        for step in self.steps[found - 1 :]:
            data = step(data)
        return data


class Versioned(BaseModel):
    """A model that is stored with its format's number, and upgraded as it is read."""

    stored_as: ClassVar[Versions]

    format: int = 0

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, data: Json) -> Json:
        return cls.stored_as.stamp(cls.stored_as.upgrade(data) if "format" in data else data)
