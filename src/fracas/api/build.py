"""Which build of Fracas is running."""

import os

import fracas
from fracas.engine import is_compiled


def version() -> str:
    """As in `1.0.0 (compiled)`."""
    return f"{fracas.__version__} ({'compiled' if is_compiled() else 'pure Python'})"


def slowness() -> str:
    """For someone who waits: that this is the slow build, and how to get the other. Or nothing."""
    if is_compiled():
        return ""
    usual = "For the fast build, install a C compiler and then Fracas again, as the README says."
    # `scripts/run` knows more: what this machine lacks, or that it is compiling.
    return f"This is the slow build of Fracas. {os.environ.get('FRACAS_SLOW_BUILD', usual)}"
