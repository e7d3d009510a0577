"""A reader with a calculator."""

import math
import re

import pytest

CONSTANTS = {2, 5, 50}


def follow(text):
    """Does the arithmetic on a screen. The formula may use only numbers that a line above it gave or worked out."""
    known, value, floors = [], None, False
    for step in re.findall(r"`(.+?)`", text.replace(",", ".").replace("−", "-").replace("×", "*")):
        if value is None and re.fullmatch(r"-?[\d.]+", step):
            known.append(float(step))
        elif value is None and (source := re.fullmatch(r"((-?[\d.]+)[*/][\d.]+) ([=→]) (\S+)", step)):
            exact, stated = eval(source[1]), float(source[4])
            if source[1].endswith("/5") and source[3] == "→":
                assert stated == math.floor(exact + 0.5), text
            else:
                assert float(source[2]) == known.pop(), text
                assert stated == pytest.approx(exact if source[3] == "=" else math.floor(exact + 1e-6), abs=1e-4), text
            known.append(stated)
        elif value is None:
            used = {float(each) for each in re.findall(r"[\d.]+", step)}
            assert used - CONSTANTS == set(map(abs, known)) - CONSTANTS, text
            value, floors = eval(step.replace("√", "sqrt").replace("²", "**2"), {"sqrt": math.sqrt}), "√" in step
        elif step[0] in "*-":
            value = value * float(step[2:]) if step[0] == "*" else value - float(step[2:])
        elif step[0] == "=":
            assert float(step[2:]) == pytest.approx(value, rel=1e-4, abs=1e-3), text
        else:
            stated, middle = int(step[2:]), value - 0.5 * floors
            assert abs(stated - middle) <= 0.501 or (stated == 1 and value < 1), text
            value, floors = stated, False
    return value
