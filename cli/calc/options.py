"""Option types that the calculators share."""

import math
from typing import Any

import click


class Number(click.FloatRange):
    """A `FloatRange` that also refuses NaN, which passes every comparison with a bound."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number from {self.min} to {self.max}.", param, ctx)
        return number


STAT = Number(1, 100_000)
