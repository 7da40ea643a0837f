import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("quick")
pytest.register_assert_rewrite("kills", "scene", "screens", "serving")


def pytest_terminal_summary(terminalreporter):
    from serving import NO_BROWSER, chromium

    if not chromium():
        terminalreporter.write_line(NO_BROWSER, yellow=True)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's saved fights."""
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
