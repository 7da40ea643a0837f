"""The FastAPI application: its pages, its routes, and how refusals are answered."""

import mimetypes
from dataclasses import dataclass
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import fracas
from fracas.api.kept.shelves import TakenError
from fracas.api.links import gm_link
from fracas.api.remarks import Remark, problem_data
from fracas.api.screens import as_json
from fracas.errors import FracasError, IllegalError, NotFoundError, StaleError, StorageError
from fracas.web.access import link_of
from fracas.web.background import Background
from fracas.web.forecasts import Superseded
from fracas.web.gate import Gate
from fracas.web.greeting import Greeting
from fracas.web.guard import STATIC, Guard, closed_page, refusal
from fracas.web.public import arrived_at
from fracas.web.repeats import OncePerKey
from fracas.web.routes import (
    building,
    campaigns,
    days,
    fights,
    forecasting,
    house_rules,
    keeping,
    links,
    preparing,
    reviewing,
    rosters,
    running,
    streams,
    table,
    winning,
)
from fracas.web.state import ServerState
from fracas.web.ticket import Ticket

#: The modules whose errors a reply may name. Any other goes by the name of its base.
_DOCUMENTED = (FracasError.__module__, TakenError.__module__)


@dataclass
class Refused:
    error: str
    message: str
    #: The message without its advice on what to type next.
    cause: str
    readings: list[str]
    problems: list[Remark]


async def _no_content(*_: object) -> Response:
    """Async, so that it needs no thread while the server is closing."""
    return Response(status_code=204)


def _refused(_: Request, error: Any) -> Response:
    conflict = isinstance(error, IllegalError | StaleError)
    status = 507 if isinstance(error, StorageError) else 409 if conflict else 400
    kind = next(own for own in type(error).__mro__ if own.__module__ in _DOCUMENTED)
    body = Refused(
        error=kind.__name__.removesuffix("Error").lower(),
        message=str(error),
        cause=error.cause,
        readings=list(getattr(error, "readings", ())),
        problems=problem_data(getattr(error, "problems", ())),
    )
    return Response(as_json(body), status, media_type="application/json")


def _not_found(_: Request, error: Any) -> Response:
    return refusal(HTTPException(404, str(error)))


def _invalid(_: Request, error: Any) -> Response:
    faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
    body = {"error": "malformed", "message": "; ".join(faults)}
    return Response(as_json(body), 422, media_type="application/json")


def _denied(_: Request, error: Any) -> Response:
    return refusal(error)


def create_app(server: ServerState, ticket: Ticket | None = None) -> FastAPI:
    # The pages that show OpenAPI load from the internet, so only the schema itself is served.
    app = FastAPI(
        title="Fracas",
        version=fracas.__version__,
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        # The environment can turn this on, and it would send off addresses with their tokens.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.server = server
    app.add_exception_handler(FracasError, _refused)
    app.add_exception_handler(NotFoundError, _not_found)
    app.add_exception_handler(RequestValidationError, _invalid)
    app.add_exception_handler(HTTPException, _denied)
    app.add_exception_handler(Superseded, _no_content)
    # Windows takes these from its registry, which is often wrong.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    # First, since a page asks for dozens of these, and routes are tried in order.
    app.mount("/static", StaticFiles(directory=STATIC))
    for routes in (
        fights,
        campaigns,
        running,
        streams,
        links,
        table,
        preparing,
        keeping,
        house_rules,
        reviewing,
        rosters,
        forecasting,
        days,
        building,
        winning,
    ):
        app.include_router(routes.router, prefix="/api/v1")

    @app.get("/t/{token}", include_in_schema=False)
    def page(token: str) -> Response:
        return FileResponse(STATIC / "index.html") if link_of(token) else closed_page()

    @app.get("/", include_in_schema=False)
    async def front_page(request: Request) -> Response:
        """A public link has its token after the #, where only the page's script sees it."""
        public = arrived_at(server.public, request.scope)
        return FileResponse(STATIC / "index.html") if public else closed_page()

    # Async, so that two requests cannot both be first.
    @app.get("/open/{code}", include_in_schema=False)
    async def open_as_gm(code: str, request: Request) -> Response:
        client, (_, port) = request.client, request.scope["server"]
        local = not arrived_at(server.public, request.scope)
        if local and ticket and client and ticket.redeem(code, client, port):
            return RedirectResponse(f"/t/{gm_link().token}{ticket.page}", 303)
        return closed_page()

    app.add_middleware(OncePerKey, public=server.public)
    app.add_middleware(Background)
    app.add_middleware(Gate, public=server.public)
    app.add_middleware(Greeting, public=server.public)
    app.add_middleware(Guard, lan=server.address is not None, public=server.public)
    return app
