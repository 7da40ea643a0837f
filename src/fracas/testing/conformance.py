"""Random legal play, and what must hold throughout it."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random

from fracas import rulesets
from fracas.analysis.odds import odds_of
from fracas.analysis.sampled import SampledTable
from fracas.analysis.tactics.assigned import AssignedTactics
from fracas.analysis.tactics.assigning import assign
from fracas.api.encounter import Encounter, loads
from fracas.api.fight import AUTOPILOT
from fracas.engine.actions import Move, act
from fracas.engine.models.foes import BESTIARY
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.state import State
from fracas.engine.steps import Step
from fracas.engine.turns import begin, end_turn
from fracas.errors import TooLargeError
from fracas.files.bestiaries import shipped_foes
from fracas.play.commands.history import Redo, Typed, Undo
from fracas.play.habits import ASK, EVERYONE, TYPED, answer_topic
from fracas.play.live import Live
from fracas.play.moves import spelt
from fracas.play.record.journal import MemoryJournal
from fracas.play.record.snapshots import state_to
from fracas.play.session import Session
from fracas.testing.randomness import random_encounter, random_move, random_reply
from fracas.testing.shadow import Shadow, require

_MOVES = 30
_SAMPLES = 300
_ODDS_BUDGET = 5000


def check_ruleset(
    name: str, seeds: Iterable[int] = range(20), *, encounters: Sequence[str] = ()
) -> None:
    """Play one random fight of an installed ruleset for each seed. Raises on the first fault.

    The fights are made from the ruleset's starter and examples, and from `encounters`, which are
    YAML texts. The foes of its bestiary, if it has one, must load with no warning, and with no
    `encounters` they fight each other on seed 0. Nothing is written to disk.
    """
    rules = rulesets.find(name)
    foes = _all_foes(rules)
    for seed in seeds:
        random = Random(f"{name}/{seed}")
        trial = _Trial(random)
        try:
            trial.run(random_encounter(rules, random, encounters))
            if foes and seed == 0 and not encounters:  # It is a long fight.
                foes.simulate(1, seed=seed, tactics="random")
        except Exception as error:
            error.add_note(f"With seed {seed} of {name}, after: {' | '.join(trial.typed[-8:])}")
            raise


def _all_foes(rules: AnyRuleset) -> Encounter | None:
    """The bestiary on two sides."""
    if not (foes := [{"use": foe.name} for foe in shipped_foes(rules)]):
        return None
    sides = {"Red": foes[::2], "Blue": foes[1::2] or [foes[0] | {"count": "2"}]}
    encounter = loads(json.dumps({"ruleset": rules.name, "include": BESTIARY, "sides": sides}))
    for warning in encounter.warnings:
        require(False, f"The bestiary loads with a warning: {warning.message}")
    return encounter


def _picture(session: Session) -> object:
    return session.live.data(), session.live.state.setup.members, session.head.lines


class _Trial:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.typed: list[str] = []

    def run(self, encounter: Encounter) -> None:
        setup, random = encounter._setup, self.random

        def prepare(live: Live) -> None:
            live.habits.put(TYPED, [EVERYONE], random.choice(["", "yes"]))
            for question in setup.rules.questions:
                live.habits.put(answer_topic(question.name), [EVERYONE], ASK)

        self.journal, self.twin = MemoryJournal(), MemoryJournal()
        self.session = session = Session.start(self.journal, AUTOPILOT, setup, 1, prepare)
        self.twin.texts = list(self.journal.texts)
        self.shadow = Shadow(State(setup))
        self.unfollowed = list(session.head.lines)
        start = _picture(session)

        self.resolve((begin, ()))
        for _ in range(_MOVES):
            if session.live.over:
                break
            move = random_move(self.shadow.state, random)
            if move is None or random.random() < 0.1:
                self.do("next")
                self.resolve((end_turn, ()))
                continue
            if random.random() < 0.2:
                self.check_odds(move)
            self.do(spelt(move))
            self.resolve((act, (move,)))

        if not session.live.over:
            self.do("auto all")
        require(session.live.over, "The tactics neither ended the fight nor called it a draw.")
        end = _picture(session)
        while session.undoes is not None:
            session.apply(Undo(undo="input"))
        require(_picture(session) == start, "Undoing everything does not give the start.")
        while session.last.undone is not None:
            session.apply(Redo(redo=True))
        require(_picture(session) == end, "Redoing everything does not give the end.")

    def do(self, line: str) -> None:
        self.typed.append(line)
        self.unfollowed += self.session.apply(Typed(line=line))
        twin = Session(self.twin, AUTOPILOT)
        twin.apply(Typed(line=line))
        require(_picture(twin) == _picture(self.session), "A twin that was reloaded differs.")
        _check_tracks(self.session.live.state)

    def resolve(self, step: Step) -> None:
        """Answer until nothing is open, then see that an unbroken fight gets to the same state."""
        for _ in range(1000):
            if (prompt := self.session.live.prompt) is None:
                break
            self.do(random_reply(prompt, self.random))
        require(prompt is None, "One action has asked a thousand questions.")
        self.shadow.follow(step, self.unfollowed)
        self.unfollowed = []
        same = state_to(self.shadow.state) == state_to(self.session.live.state)
        require(same, "A fight that is saved after every input differs from an unbroken one.")

    def check_odds(self, move: Move) -> None:
        state, random = move.actor.state, self.random
        choose = {q.name: random.choice(q.options) for q in state.rules.questions}
        plan = AssignedTactics(assign(state.setup, "simple")[0], choose)
        with suppress(TooLargeError):
            odds = odds_of(move, plan, _ODDS_BUDGET)
            table, start, seen = SampledTable(state, plan), state.key(), Counter[object]()
            round_number = state.round
            for _ in range(_SAMPLES):
                state.agenda.append((act, (move,)))
                table.finish()
                seen.update((w.name, t.name, w[t]) for w in state.cast for t in state.rules.shown)
                state.restore(start)
            state.round = round_number
            for name, outcome in odds.after.items():
                for track, values in outcome.tracks.items():
                    what = f"The odds of {name}'s {track} after {spelt(move)}"
                    require(sum(values.values()) + odds.beyond == 1, f"{what} do not sum to 1.")
                    for value, chance in values.items():
                        spread = 5 * (_SAMPLES * chance * (1 - chance)) ** 0.5 + 2
                        near = abs(seen[name, track, value] - _SAMPLES * chance) <= spread
                        require(near, f"{what} disagree with sampling.")
            joint = odds_of(move, plan, _ODDS_BUDGET, forget=False)
            require(odds == joint, f"{spelt(move)} reads a target that its sweep was not given.")


def _check_tracks(state: State) -> None:
    for who in state.cast:
        for track in state.rules.healths:
            require(0 <= who[track] <= track.usual(who), f"{who}'s {track.name} is out of bounds.")
        fits = not who.present or who.status == who.fit_status()
        require(fits, f"{who} is up at 0, or down above it. Change health through the table.")
