"""Parameters with which one statement takes any number of rows."""

from typing import Any

from sqlalchemy import BindParameter, TableValuedAlias, bindparam, func
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.types import TypeEngine


def array_parameter(name: str, of: TypeEngine[Any]) -> BindParameter[Any]:
    return bindparam(name, type_=ARRAY(of, dimensions=1))


def row_parameters(name: str, **columns: TypeEngine[Any]) -> TableValuedAlias:
    """A table passed as one array parameter for each column, called `<name>_<column>`."""
    arrays = [array_parameter(f"{name}_{column}", of) for column, of in columns.items()]
    return func.unnest(*arrays).table_valued(*columns).render_derived(name)
