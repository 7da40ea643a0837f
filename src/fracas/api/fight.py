"""A fight in progress."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from threading import Event
from typing import Any

from fracas.analysis.advice import Suggestions, Survey, option_odds, survey
from fracas.analysis.exact import BUDGET
from fracas.analysis.odds import Odds, odds_of
from fracas.analysis.review.results import Review
from fracas.analysis.review.retracing import last_of_the_fight
from fracas.analysis.review.reviewing import WORK, Reviewer
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sampling import simulate
from fracas.analysis.simulation.workers import Progress, WorkerPool, check_fights
from fracas.analysis.stalemate import Stalemate
from fracas.analysis.tactics.assigned import AssignedTactics
from fracas.analysis.tactics.assigning import unknown_targets
from fracas.analysis.tactics.styles import tactics_name
from fracas.analysis.winning import WinningChances, winning_chances
from fracas.api.conditions import ConditionView, condition_views
from fracas.api.kept import conditions as kept_conditions
from fracas.api.reports import reviews
from fracas.api.seat import Seat
from fracas.api.trials import candidate_from, order_from, race_from, trial_from
from fracas.engine.actions import action_of, objection
from fracas.engine.models.edits import warnings_of
from fracas.engine.outside import get_ready, works_outside
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, State
from fracas.errors import IllegalError, MalformedError
from fracas.files.bestiaries import shipped_foes
from fracas.play import moves, names
from fracas.play.commands import Command, read_command
from fracas.play.commands.acting import Answer, Dice
from fracas.play.commands.base import find, uids
from fracas.play.commands.history import Typed
from fracas.play.habits import SOLO
from fracas.play.history import remark
from fracas.play.language.lines import clean, verb_in
from fracas.play.live import Autopilot, Live
from fracas.play.record import exports
from fracas.play.session import Session
from fracas.play.telling import views
from fracas.play.telling.aliases import REAL_NAMES
from fracas.play.telling.audience import Audience
from fracas.play.telling.log import LogLine, read_log, told
from fracas.play.telling.menus import ActionView, action_views
from fracas.play.telling.pictures import Picture, picture
from fracas.store.database import Database, SavedJournal
from fracas.text import listed

AUTOPILOT = Autopilot(
    AssignedTactics, tactics_name, unknown_targets, Stalemate, Suggestions, shipped_foes
)
REVIEW_SEED = 1


class Fight:
    """A fight, from `Encounter.start` or `resume`. Use one from a single thread."""

    def __init__(self, _session: Session) -> None:
        self._session = _session
        self._advised: tuple[int, dict[str, Odds]] | None = None
        self._players: tuple[Live, Audience] | None = None
        self._reviewed: tuple[object, Reviewer] | None = None

    @property
    def name(self) -> str | None:
        """The name that it is saved under, if it is."""
        journal = self._session.journal
        return journal.name if isinstance(journal, SavedJournal) else None

    @property
    def title(self) -> str:
        """Its encounter's. Between fights, it is the campaign's name."""
        return self._session.live.state.setup.title

    @property
    def campaign(self) -> int | None:
        """The id of the campaign that it is part of, if any."""
        journal = self._session.journal
        saved = isinstance(journal, SavedJournal) and journal.fight
        return Database().find(saved).campaign if saved else None

    @property
    def ruleset(self) -> str:
        """Its game, as an encounter file names it."""
        return self._session.live.state.rules.name

    @property
    def version(self) -> int:
        """A number that rises with every input, undo and redo."""
        return self._session.version

    @property
    def undoes(self) -> str | None:
        """What `undo` would take back."""
        return self._session.undoes

    @property
    def warnings(self) -> list[str]:
        """What is on its sheets and probably not meant, as a file's warnings would say it."""
        return warnings_of(self._session.live.state)

    def do(self, line: str, *, version: int | None = None) -> list[LogLine]:
        """Apply one line of the command language, save, and return the GM's new lines of the log.

        An empty line takes the `suggestion`, or has Fracas roll the dice that were asked for.
        A refusal raises a FracasError and changes nothing. If the fight is no longer at `version`,
        or another program has played on, that is StaleError.
        """
        return self._give(Typed(line=line), version)

    def apply(self, command: Mapping[str, Any], *, version: int | None = None) -> list[LogLine]:
        """The same for a command as data, such as `{"damage": 3, "targets": ["Orc"]}`."""
        return self._give(read_command(command), version)

    def _give(self, command: Command, version: int | None) -> list[LogLine]:
        if isinstance(command, Typed) and not command.overrule:
            word, rest = verb_in(self._session.speaker(), line := clean(command.line))
            if word in ("keep", "unkeep"):
                with names.spelling_out(line):
                    return told([remark("Kept", self._keeping(word, rest))])
        if isinstance(command, Typed) and not command.line.strip():
            if self._session.live.prompt is None:
                return []
            best = self.suggestion()
            command = Dice(dice="") if best is None else Answer(answer=best)
        return told(self._session.apply(command, version))

    def _keeping(self, verb: str, text: str) -> str:
        """These two verbs change the data folder, and not the fight."""
        if verb == "unkeep":
            if not (known := [own.name for own in kept_conditions.listing(self.ruleset)]):
                raise IllegalError("No condition is kept.")
            if not text:
                raise names.UnfinishedError(f"Which one: {listed(known, 'or')}?", known)
            name = names.one_of(text, known, "kept condition called")
            return f"{kept_conditions.discard(self.ruleset, name)} is no longer kept."
        self._session.refresh()
        own = [each for each in self.conditions() if each.own]
        new = [each.name for each in own if not each.kept]
        if not (text or new):
            raise IllegalError("There is no made-up condition that is not kept already.")
        if not text and new[1:]:
            raise names.UnfinishedError(f"Which one: {listed(new, 'or')}?", new)
        setup = self._session.live.state.setup
        if not names.exact(text, setup.all_conditions) and names.starting(text, setup.conditions):
            text = names.one_of(text, list(setup.conditions), "condition called")
        name = kept_conditions.keep(setup, text or new[0])
        return f"{name} is kept for later fights of {setup.rules.title}."

    def seat(self, who: str | Sequence[str] = ()) -> Seat:
        """The fight as the player of these characters has it; with none, as onlookers do."""
        return Seat(self._audience, uids(party_members(self._session.live.state, who)))

    @property
    def solo(self) -> Seat | None:
        """The seat of a fight that was started for one player alone."""
        live = self._session.live
        own = [who for who in live.state.cast if live.habits.get(SOLO, who)]
        return Seat(self._audience, uids(own)) if own else None

    def _audience(self) -> Audience:
        """In a hidden turn it reloads earlier entries, so it is made once for each version."""
        if self._players is None or self._players[0] is not self._session.live:
            self._players = self._session.live, Audience(self._session)
        return self._players[1]

    def picture(self) -> Picture:
        """All that the GM's screen is sent."""
        journal = self._session.journal
        number = journal.fight if isinstance(journal, SavedJournal) else None
        shown = picture(self._session, number or 0, self.name or "")
        return replace(shown, heading=shown.view.title) if shown.view.between else shown

    def refresh(self) -> bool:
        """Catch up with what another program has done to a saved fight. True if it had."""
        return self._session.refresh()

    def view(self, *, players: bool = False) -> views.View:
        """The fight as it stands. For the `players`, without enemies' numbers or the hidden."""
        session = self._session
        return self._audience().view() if players else views.view(session.live, players=False)

    def log(
        self, *, players: bool = False, by: str | None = None, last: int | None = None
    ) -> list[LogLine]:
        """All that has happened and was not undone, as the GM or the `players` know it.

        With `by`, only what that combatant did. With `last`, only so many lines from the end.
        """
        session = self._session
        who = None if by is None else names.combatant(session.live.state, by)
        if players:
            return self._audience().log(last, who)
        return read_log(session.newest_first, REAL_NAMES, last, who)

    def export(
        self,
        format: str = "markdown",
        *,
        players: bool | None = None,
        review: Review | bool = False,
    ) -> str:
        """The fight as `markdown`, as `json` that `import_fight` reads back, or as `discord`
        messages with a blank line between them. The `players`' edition is only what they know.
        It is the default for Discord, and the GM's is for the rest.

        The GM's Markdown can end with a `review`: the one given, or with True, `self.review()`.
        """
        text = exports.export(self._session, self.name or "", format, players=players)
        if not review:
            return text
        reviews.check_edition(format, players)
        found = review if isinstance(review, Review) else self.review()
        return f"{text}\n{reviews.markdown(found)}"

    def actions(self, actor: str | None = None) -> list[ActionView]:
        """What a combatant could do on its turn; by default, the one who is up."""
        state = self._session.live.state
        who = names.combatant(state, actor) if actor else moves.current(state)
        return action_views(who, outside=self._session.live.over) if who else []

    def conditions(self) -> list[ConditionView]:
        """Every name that has rules here, and what each does. The fight's own come first."""
        return condition_views(self._session.live.state)

    def keep_condition(self, name: str) -> None:
        """Keep one of the fight's own conditions, for every later saved fight of this game.

        It is no part of the fight, so `undo` leaves it kept.
        """
        kept_conditions.keep(self._session.live.state.setup, name)

    def odds(self, line: str | Mapping[str, Any], *, budget: int = BUDGET) -> Odds:
        """Exact odds of `[ACTOR:] ACTION [TARGET, ...]`, or of an action as data, legal or not.

        Each question gets its standing answer, or else the `suggestion`. Raises TooLargeError
        after `budget` branches.
        """
        live = self._session.live
        live = self._session.at(self._session.last.head) if live.over else live
        move, answers = order_from(live.state, line)
        if live.over and not live.prompt and works_outside(action_of(move)):
            get_ready(live.now(), move)
        if not all(who.present for who in (move.actor, *move.targets)):
            raise IllegalError(f"There are no odds: {objection(move, in_turn=True)}.")
        said = {name: (option, move.actor.id) for name, option in answers.items()}
        return odds_of(move, live.tactics(said), budget)

    def survey(self, target: str, actor: str | None = None, *, composed: bool = True) -> Survey:
        """The odds of each attack on a target, and the best; by default for the one who is up.

        Without `composed`, the best is sought among the listed attacks alone, which is quicker.
        """
        live = self._session.live
        state = live.state
        who = names.combatant(state, actor) if actor else moves.current(state)
        if who is None:
            raise IllegalError("It is nobody's turn, so name who acts.")
        return survey(who, names.combatant(state, target), live.tactics({}), composed=composed)

    def option_odds(self) -> dict[str, Odds]:
        """For each option of the open question, the odds of the rest of the action.

        Empty if there is no question, or if it would keep the table waiting.
        """
        live, best = self._session.live, self.suggestion()
        if best is None or not isinstance(live.prompt, Choice):
            return {}
        if self._advised is None or self._advised[0] != self.version:
            self._advised = self.version, option_odds(live.prompt, best, live.tactics())
        return dict(self._advised[1])

    def suggestion(self) -> str | None:
        """What the `smart` tactics would answer to the open question."""
        live = self._session.live
        return live.suggestions.answer(live.prompt) if isinstance(live.prompt, Choice) else None

    def simulate(
        self,
        fights: int = 2000,
        *,
        seed: int | None = None,
        jobs: int | None = 1,
        executor: Executor | None = None,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> Simulation:
        """Play the rest of the fight many times, by the tactics and the standing answers.

        Its own dice are not used. The arguments are as for `Encounter.simulate`. Raises
        IllegalError once the fight is over.
        """
        check_fights(fights)
        with WorkerPool(fights, jobs, executor, progress, stop) as workers:
            return simulate(trial_from(self._session.live), fights, seed_or_any(seed), workers)

    def review(
        self,
        fights: int | None = None,
        *,
        seed: int = REVIEW_SEED,
        jobs: int | None = 1,
        executor: Executor | None = None,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> Review:
        """The party's chance of winning turn by turn, and how much was luck and how much choice.

        It plays so many `fights` from each point; by default, as many as a fixed amount of work
        allows. The other arguments are as for `simulate`. The latest review is kept, and one that
        was stopped goes on from there. Raises IllegalError if it is stopped too soon to say
        anything, or if all its turns were one input that today's rules do not repeat.
        """
        with WorkerPool(WORK, jobs, executor, progress, stop) as workers:
            return self._reviewer(fights, seed).run(workers)

    def _reviewer(self, fights: int | None, seed: int) -> Reviewer:
        if fights is not None:
            check_fights(fights)
        session, seed = self._session, seed_or_any(seed)
        last = last_of_the_fight(session)
        # A database that was mended uses its numbers again, so the entry itself is compared.
        key = session.entry(last), fights, seed
        if self._reviewed is None or self._reviewed[0] != key:
            self._reviewed = key, Reviewer(session, last, fights, seed)
        return self._reviewed[1]

    def chances(
        self,
        fights: int = 4000,
        *,
        actor: str | None = None,
        also: str | Mapping[str, Any] | None = None,
        seed: int | None = None,
        jobs: int | None = 1,
        executor: Executor | None = None,
        meanwhile: Callable[[WinningChances], object] | None = None,
        stop: Event | None = None,
    ) -> WinningChances:
        """The deciding side's chance of winning after each answer, or each move of the `actor`.

        It is exact if the fight is small enough, and else from about so many `fights` in all.
        `also` is one more action to weigh, as for `odds`. `meanwhile` is given the figures as
        they sharpen. Raises IllegalError if nobody has a choice to make.
        """
        check_fights(fights)
        race = race_from(self._session.live, actor, fights, seed_or_any(seed))
        race.also = None if also is None else candidate_from(self._session.live, also, race)
        found = winning_chances(race, self.version)
        with WorkerPool(fights, jobs, executor, stop=stop) as workers:
            while not (race.settled or workers.stopped):
                race.advance(workers)
                before, found = found, winning_chances(race, found.version)
                if meanwhile and found.choices and found.choices != before.choices:
                    meanwhile(found)
        return found


def party_members(state: State, who: str | Sequence[str]) -> list[Combatant]:
    """From names as they are typed, or a list of names and ids. A group leaves the GM's own out."""
    found: list[Combatant] = []
    for word in [who] if isinstance(who, str) else who:
        if word in state.setup.uids:
            found.append(find(state, word))
            continue
        cast = names.combatants(state, word)
        groups = [names.group(state, part) or [] for part in names.comma_parts(state, word)]
        played = [w for w in cast if not (w.member.npc and any(w in own for own in groups))]
        found += played or cast
    for other in (other for other in found if not other.player):
        raise IllegalError(f"{other} is not one of {state.setup.sides[0]}, the players' side.")
    for other in (other for other in found if other.member.npc):
        raise IllegalError(f"{other} is the {state.setup.words['gm']}'s own, and has no seat.")
    return list(dict.fromkeys(found))


def seed_or_any(seed: int | None) -> int:
    if not isinstance(seed, int | None):
        raise MalformedError(f"A seed is a whole number, not {seed!r}.")
    return secrets.randbelow(10**9) if seed is None else seed
