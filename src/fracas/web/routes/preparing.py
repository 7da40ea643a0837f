"""The GM's routes for before a fight: games, drafts of encounters, and odds."""

from concurrent.futures import Executor
from dataclasses import replace
from threading import Event
from typing import Any

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from fracas import loads
from fracas.api import dice, drafts, games
from fracas.api.changes import check_changes
from fracas.api.drafts import Checked
from fracas.api.tables.tabulating import (
    TableQuestion,
    table_from_workers,
    with_fixed,
    without_settings,
)
from fracas.api.tables.variables import Variable, variables
from fracas.web import figures
from fracas.web.access import Body, Server, gm_only
from fracas.web.odds_replies import ActionFigures, ExactDice
from fracas.web.odds_tables import ActionTable, DiceChart, action_table, dice_chart
from fracas.web.routes.fights import GoingOn

router = APIRouter(dependencies=[Depends(gm_only)], tags=["Preparing"])
#: The budget of a table runs out long before this, unless the computer is very slow.
_TABLE_SECONDS = 120


class Draft(Body):
    text: str = Field(description="An encounter, in YAML or JSON.")
    data: dict[str, Any] | None = Field(default=None, description="What it should now say.")


class ExampleText(BaseModel):
    text: str


class Dice(Body):
    dice: str


class Action(Body):
    text: str
    actor: str
    action: str
    targets: list[str] = Field(default_factory=list, max_length=500)
    choose: dict[str, str] = Field(default_factory=dict)
    after: int | None = Field(default=None, description="The fight whose party goes on.")
    campaign: int | None = Field(default=None, description="Or the campaign whose party comes.")


class SeveralDice(Body):
    dice: list[str]
    show: str = Field(default="exactly", description="Or `at_least`, or `at_most`.")


class ActionIn(GoingOn):
    text: str = Field(description="An encounter, in YAML or JSON.")
    actor: str
    action: str
    targets: list[str] = Field(default_factory=list, max_length=500)


class ActionVaried(ActionIn):
    vary: list[str] = Field(description="One or two, each as `--vary` takes it.")
    show: list[str] = Field(default_factory=list, max_length=100, description="As `--show`.")
    changes: list[str] = Field(default_factory=list, max_length=100, description="As `--set`.")
    settings: dict[str, str] = Field(default_factory=dict, description="As `--with`.")
    choose: dict[str, str] = Field(default_factory=dict)
    fixed: list[str] = Field(
        default_factory=list,
        max_length=100,
        description="Changes, settings or answers, each spelt as in `vary` with one value.",
    )
    overrule: bool = False


@router.get("/rulesets")
def list_rulesets() -> list[games.Game]:
    """Each game, with its rulings, its questions, its starter file and its JSON Schemas."""
    return games.for_editing()[0]


@router.get("/broken")
def list_broken() -> list[str]:
    """What is wrong with each installed game, starter or example that is left out of the lists."""
    return list(dict.fromkeys([*games.for_editing()[1], *games.example_faults()]))


@router.get("/rulesets/{ruleset}/schema")
def schema(ruleset: str) -> dict[str, Any]:
    """As `fracas schema`."""
    return games.schema(ruleset)


@router.get("/examples")
def list_examples() -> list[games.Example]:
    return games.examples()


@router.get("/examples/{name}")
def example(name: str) -> ExampleText:
    return ExampleText(text=games.example_text(name))


@router.post("/drafts")
def check_draft(draft: Draft) -> Checked:
    """Check an encounter. With `data`, first change the text to match, keeping its comments."""
    return drafts.check(draft.text, draft.data)


@router.post("/uploads")
async def check_upload(request: Request) -> Checked:
    """The same for a file's bytes, in any encoding that the command line reads."""
    return await run_in_threadpool(drafts.check_file, await request.body())


@router.post("/rolls")
def roll(asked: Dice) -> dice.DiceRoll:
    return dice.roll(asked.dice)


@router.post("/odds/dice", response_model=ExactDice, response_model_exclude_unset=True)
async def odds_of_dice(server: Server, asked: Dice) -> dict[str, Any]:
    """As `fracas odds DICE --json`."""
    return await server.work_out(figures.of_dice, asked.dice)


@router.post("/odds/action", response_model=ActionFigures, response_model_exclude_unset=True)
async def odds_of_action(server: Server, asked: Action) -> dict[str, Any]:
    """The `odds` of an action in an encounter, and of each option of its `questions`."""
    parts = (asked.text, asked.actor, asked.action, asked.targets, asked.choose)
    found = await server.work_out(figures.of_encounter, *parts, asked.after, asked.campaign)
    return found | {"odds": vars(found["odds"])}


@router.post("/odds/dice/table")
async def table_of_dice(server: Server, asked: SeveralDice) -> DiceChart:
    """Several dice side by side, as in `fracas odds DICE --and DICE`."""
    return await server.work_out(dice_chart, asked.dice, asked.show)


@router.post("/odds/action/variables")
def variables_of_action(server: Server, asked: ActionIn) -> list[Variable]:
    """What a table of this action could vary, each with values to start from."""
    return variables(
        asked.into(loads(asked.text), server), asked.actor, asked.action, asked.targets
    )


@router.post("/odds/action/table", response_model=ActionTable, response_model_exclude_unset=True)
async def table_of_action(server: Server, asked: ActionVaried) -> dict[str, Any]:
    """As `fracas odds FILE ... --vary A --json`, with its `figures` in plain numbers."""

    def work(executor: Executor, stop: Event) -> dict[str, Any]:
        encounter = asked.into(loads(asked.text), server)
        how = asked.vary, asked.show, asked.settings, asked.choose, "", asked.overrule
        question = TableQuestion(asked.actor, asked.action, asked.targets, *how)
        question, changes = with_fixed(encounter, question, asked.fixed)
        changes = [*asked.changes, *changes]
        warnings = check_changes(encounter, changes, without_settings(encounter, question))
        table = table_from_workers(encounter.changed(*changes), question, executor, stop)
        return action_table(replace(table, warnings=tuple(warnings)))

    # The odds' own workers are kept for the fight, in which people are waiting.
    return await server.forecaster.run(None, _TABLE_SECONDS, work)
