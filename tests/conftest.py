import gc
from collections import defaultdict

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
pytest.register_assert_rewrite("kills", "releases", "scene", "screens", "serving")


# Looking for cycles among all that is imported and collected would take a tenth of the time.
gc.set_threshold(20_000)


def pytest_collection_finish():
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    from proxy import NO_NGINX, nginx
    from serving import NO_BROWSER, chromium

    if not chromium():
        terminalreporter.write_line(NO_BROWSER, yellow=True)
    if not nginx():
        terminalreporter.write_line(NO_NGINX, yellow=True)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's saved fights."""
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def spare_apps():
    return defaultdict(list)


@pytest.fixture
def app_for(spare_apps):
    """`create_app`, but with the routes of an earlier test, which FastAPI is slow to build."""
    from fracas.web.app import create_app

    lent = []

    def app_for(server):
        spare = spare_apps[server.address is not None, server.public]
        app = spare.pop() if spare else create_app(server)
        app.state.server, app.middleware_stack = server, None
        lent.append((spare, app))
        return app

    yield app_for
    for spare, app in lent:
        spare.append(app)
