"""Playing an encounter many times: to report on it, balance it, compare it or sweep it."""
