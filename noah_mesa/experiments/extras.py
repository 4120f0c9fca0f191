"""The libraries that only some experiments need."""

from importlib.util import find_spec

from noah_mesa.core.errors import InputError

_MODULES = {
    "tune": "optuna",
    "sensitivity": "SALib",
    "dask": "distributed",
    "parquet": "pyarrow",
}


def require_extra(extra: str) -> None:
    module = _MODULES[extra]
    if find_spec(module) is None:
        raise InputError(
            extra,
            f'needs {module}, which is not installed. Run: pip install "noah-mesa[{extra}]" '
            f'(in a clone of the project: pip install ".[{extra}]")',
        )
