"""What every game shares: state, steps, the table, effects, places and turn order."""


def is_compiled() -> bool:
    """Whether mypyc has built the engine that is running."""
    from fracas.engine import tracks

    return not str(tracks.__file__).endswith((".py", ".pyc"))
