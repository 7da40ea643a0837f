"""Which build of Fracas is running."""

import fracas
from fracas.engine import is_compiled


def version() -> str:
    """As in `1.0.0 (compiled)`."""
    return f"{fracas.__version__} ({'compiled' if is_compiled() else 'pure Python'})"
