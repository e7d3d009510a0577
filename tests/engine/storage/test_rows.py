import typing

import pytest
from sqlalchemy import JSON

from engine.storage import rows
from engine.storage.tables import metadata

SHAPES = [shape for name, shape in vars(rows).items() if name.endswith("Row")]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_row_has_the_columns_of_its_table(shape):
    name = shape.__name__.removesuffix("Row").lower()
    table = metadata.tables[name if name in metadata.tables else name + "s"]
    assert shape._fields == tuple(table.columns.keys())
    for column in table.columns:
        if not isinstance(column.type, JSON):
            kind = column.type.python_type
            assert typing.get_type_hints(shape)[column.name] == (kind | None if column.nullable else kind), column
