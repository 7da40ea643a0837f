"""The GM's routes for house rules: keeping sets, and comparing one with the game as written."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Base64Bytes, Field

from fracas import report
from fracas.api.house import sets
from fracas.api.house.comparing import USUAL_FIGHTS, HouseRun
from fracas.api.house.gathering import MOST_FILES
from fracas.api.house.results import HouseComparison
from fracas.api.house.sent import gathered_from
from fracas.api.kept import house_rules as kept
from fracas.api.kept.encounters import Kept
from fracas.api.reports import house_rules as words
from fracas.errors import MalformedError
from fracas.web.access import Body, Server, gm_only
from fracas.web.routes.forecasting import MOST_FIGHTS, GivesWay
from fracas.web.routes.replies import in_lines

router = APIRouter(dependencies=[Depends(gm_only)], tags=["House rules"])
_SECONDS = 15 * 60


class HouseDraft(Body):
    text: str = Field(description="House rules, in YAML or JSON.")
    data: dict[str, Any] | None = None


class KeepingHouseRules(Body):
    name: str = Field(max_length=2000)
    text: str
    stamp: str | None = Field(default=None, description="That of the set to write over.")


class SentFile(Body):
    name: str = Field(max_length=500, description="Its path, as `fights/ford.yaml`.")
    content: Base64Bytes


class ComparingHouseRules(Body):
    """Give one of `name` and `text`, and any of the encounters."""

    name: str | None = Field(default=None, max_length=2000, description="A kept set.")
    text: str | None = Field(default=None, description="A set that need not be kept.")
    kept: list[str] = Field(default=[], max_length=MOST_FILES, description="Kept encounters.")
    examples: list[str] = Field(default=[], max_length=MOST_FILES)
    files: list[SentFile] = Field(default=[], max_length=MOST_FILES)
    fights: int = Field(default=USUAL_FIGHTS, ge=1, le=MOST_FIGHTS)
    seed: int = Field(default=1, ge=-(2**53), le=2**53)

    def run(self) -> HouseRun:
        if (self.name is None) == (self.text is None):
            raise MalformedError("Give one of `name` and `text`.")
        if self.name is None:
            tried = sets.unkept(self.text or "")
        else:
            tried = kept.opened(kept.read(self.name).name)
        with gathered_from([(file.name, file.content) for file in self.files]) as gathered:
            gathered.add_kept(self.kept)
            for name in self.examples:
                gathered.add("example:" + name.removeprefix("example:"))
            return HouseRun(gathered, tried, self.fights, seed=self.seed)


@dataclass
class HouseReport:
    """A comparison, with its words for a screen and its files."""

    comparison: HouseComparison
    title: str
    tables: list[words.EffectTable]
    notes: list[str]
    how_played: str
    assumptions: list[str]
    csv: str
    markdown: str


@dataclass
class HouseProgress:
    played: int
    planned: int
    playing: str
    #: What a stop would leave. Only the first line after each encounter has it.
    so_far: HouseReport | None


@dataclass
class HouseLine:
    """A line of a streamed comparison. The last holds the `result`, or else a `refusal`."""

    progress: HouseProgress | None = None
    result: HouseReport | None = None
    refusal: str | None = None


def _reported(result: HouseComparison) -> HouseReport:
    said = words.title(result), words.tables(result), words.notes(result), words.how_played(result)
    files = report(result, "csv"), report(result, "markdown")
    return HouseReport(result, *said, words.assumptions(result), *files)


@router.get("/house-rules")
def list_house_rules() -> list[sets.HouseRules]:
    """As `fracas house list --json`."""
    return sets.house_rules()


@router.get("/house-rules/{name}")
def kept_house_rules(name: str) -> Kept:
    return kept.read(name)


@router.post("/house-rules")
def keep_house_rules(keeping: KeepingHouseRules) -> Kept:
    """A set with a mistake is refused. One that it replaces goes to `/deleted`."""
    return sets.save(keeping.name, keeping.text, replacing=keeping.stamp or False)


@router.delete("/house-rules/{name}", status_code=204)
def delete_house_rules(name: str) -> None:
    """It goes to `/deleted`. A fight that has begun goes on as before."""
    sets.delete_house_rules(name)


@router.post("/house-rules/drafts")
def check_house_rules(draft: HouseDraft) -> sets.CheckedHouseRules:
    """Check a set. With `data`, first change the text to match, keeping its comments."""
    return sets.check(draft.text, draft.data)


@router.post("/house-rules/uploads")
async def check_house_rules_file(request: Request) -> sets.CheckedHouseRules:
    """The same for a file's bytes."""
    return await run_in_threadpool(sets.check_file, await request.body())


@router.post("/forecasts/house-rules", response_model=HouseReport | HouseLine)
async def compare_house_rules(
    server: Server, asked: ComparingHouseRules, gives_way: GivesWay, progress: bool = False
) -> HouseReport | Response:
    """Its `comparison` is as `fracas house compare --json`. Stops after a quarter of an hour.

    With `progress`, the reply is lines of JSON, which say how far it is and then what it found.
    """
    run, untold = await run_in_threadpool(asked.run), list[HouseComparison]()

    def how_far() -> HouseProgress:
        so_far = None
        while untold:
            so_far = _reported(untold.pop(0))
        return HouseProgress(run.played, run.planned, run.playing, so_far)

    async def work() -> HouseReport:
        result = await server.forecaster.run(
            "house rules" if gives_way else None,
            _SECONDS,
            lambda executor, stop: run.play(executor, stop, each_time=untold.append),
        )
        return _reported(result)

    return in_lines(HouseLine, how_far, work) if progress else await work()
