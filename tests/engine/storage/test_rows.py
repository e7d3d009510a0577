import inspect
import re
import typing

import pytest
from sqlalchemy import JSON

from engine.storage import every_table
from engine.storage.every_table import metadata

MODULES = [each for each in vars(every_table).values() if inspect.ismodule(each)]
SHAPES = [shape for module in MODULES for name, shape in vars(module).items() if name.endswith("Row")]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_row_has_the_columns_of_its_table(shape):
    name = re.sub(r"(?<=.)(?=[A-Z])", "_", shape.__name__.removesuffix("Row")).lower()
    plurals = (name, name + "s", name + "es", name.removesuffix("y") + "ies")
    table = next(metadata.tables[each] for each in plurals if each in metadata.tables)
    assert shape._fields == tuple(table.columns.keys())
    for column in table.columns:
        if not isinstance(column.type, JSON):
            kind = column.type.python_type
            assert typing.get_type_hints(shape)[column.name] == (kind | None if column.nullable else kind), column
