"""Building an encounter: checking what is asked, running the search, and wording what it found."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from math import ceil, floor
from pathlib import Path
from random import Random
from threading import Event

from fracas.analysis.building.aims import aim_at
from fracas.analysis.building.candidates import BORROWED, Candidate, Examiner
from fracas.analysis.building.mixes import SHAPES, Mix, Wishes, size_of
from fracas.analysis.building.search import USUAL_RUN, Search
from fracas.analysis.simulation.balancing import COARSE
from fracas.analysis.simulation.planning import effort_for, portfolios_of
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.workers import Progress, WorkerPool, check_fights
from fracas.analysis.tactics import plans
from fracas.analysis.tactics.assigning import Given
from fracas.analysis.tactics.plans import TeamPlan
from fracas.api.building.foes import foes_for
from fracas.api.building.parties import load_party, party_of
from fracas.api.building.results import Build, BuildProgress, BuiltEncounter
from fracas.api.building.staging import Staging, in_words
from fracas.api.campaigns.campaign import Campaign
from fracas.api.encounter import Encounter
from fracas.api.fight import seed_or_any
from fracas.engine.models.counts import singular, split_count
from fracas.engine.models.foes import Foe
from fracas.errors import EncounterError, FracasError, IllegalError, MalformedError
from fracas.play import names
from fracas.text import counted, fold, keyword, listed, quote, suggest

#: In one encounter; and the kinds of them that are measured.
MOST_FOES, MOST_MEASURED = 100, 30
MOST_OFFERS = 5
#: With no cap given: so many foes for each of the party, within these bounds.
_EACH, _LEAST_CAP, _MOST_CAP = 5, 12, 30

Names = str | Sequence[str]


def build_encounter(
    party: Encounter | Campaign | str | os.PathLike[str],
    bestiary: str | os.PathLike[str] | None = None,
    *,
    win: float | None = None,
    difficulty: str | None = None,
    shape: str | None = None,
    require: Names = (),
    bar: Names = (),
    cap: int | None = None,
    kept: bool = False,
    offers: int = 1,
    fights: int = USUAL_RUN,
    tactics: Given = "",
    seed: int | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Build:
    """Search mixes of foes for one that gives the party a chance to `win`, or has a `difficulty`.

    The `bestiary` is any file that `include` takes, or else the game's own; `kept` adds the GM's
    kept sheets. `require` takes names such as `Ogre` and `Wolf x3`, and `cap` is the most foes.
    The result holds for a simulation of so many `fights`. The rest are as for `simulate`.
    """
    if isinstance(party, Campaign):
        party = party_of(party)
    builder = Builder(
        party if isinstance(party, Encounter) else load_party(party),
        None if bestiary is None else Path(bestiary),
        win=win,
        difficulty=difficulty,
        shape=shape,
        require=require,
        bar=bar,
        cap=cap,
        kept=kept,
        offers=offers,
        fights=fights,
        tactics=tactics,
        seed=seed,
    )
    return builder.run(executor, stop, jobs, progress)


class Builder:
    """Bad input is refused as it is made. Another thread may read `progress` while it runs."""

    def __init__(
        self,
        party: Encounter,
        bestiary: Path | None,
        *,
        win: float | None,
        difficulty: str | None,
        shape: str | None,
        require: Names,
        bar: Names,
        cap: int | None,
        kept: bool,
        offers: int,
        fights: int,
        seed: int | None,
        tactics: Given = "",
    ) -> None:
        check_fights(fights)
        if not 1 <= offers <= MOST_OFFERS:
            raise MalformedError(
                f"The number of offers runs from 1 to {MOST_OFFERS}, not {offers}."
            )
        self.aim, self.seed = aim_at(win, difficulty), seed_or_any(seed)
        self.offers, self.fights = offers, fights
        foes, self.warnings = foes_for(party._setup, bestiary, kept=kept)
        self.staging = Staging(party, foes)
        self.warnings += self.staging.notes
        self.wishes = _wishes(len(self.staging.setup.members), foes, shape, require, cap)
        barred = {_number_of(name, foes) for name in _each(bar)}
        for number in barred & self.wishes.required.keys():
            raise MalformedError(f"{foes[number].name} is both required and barred. Keep one.")
        self._admit([number for number in range(len(foes)) if number not in barred])
        self.staging.give(tactics)
        self.progress: BuildProgress | None = None
        self._shown: dict[tuple[Mix, int], BuiltEncounter] = {}

    def _admit(self, numbers: list[int]) -> None:
        """All who fit the encounter, or in a large bestiary as many as can be measured."""
        staging, required, left_out = self.staging, self.wishes.required, []
        Random(self.seed).shuffle(numbers)
        for seen, number in enumerate(sorted(numbers, key=lambda own: own not in required)):
            name = staging.foes[number].name
            if len(staging.members) >= MOST_MEASURED and number not in required:
                self.warnings.append(
                    f"Of {len(numbers):,} foes, {seen} were drawn at random and tried. "
                    "Another seed draws others."
                )
                break
            try:
                staging.admit(number, needs_attack=number not in required)
            except FracasError as error:
                why = error.problems[0].message if isinstance(error, EncounterError) else error
                if number in required:
                    raise IllegalError(f"{name} does not fit this encounter. {why}") from None
                left_out.append(f"{name} is left out. {why}")
        if not staging.members:
            why = left_out[0] if left_out else "They are all barred."
            raise IllegalError(f"There is no foe to build from. {why}")
        self.warnings += sorted(left_out)[:MOST_MEASURED]

    def run(
        self,
        executor: Executor | None,
        stop: Event | None,
        jobs: int | None = 1,
        progress: Progress | None = None,
    ) -> Build:
        def note(played: int, planned: int | None) -> None:
            self.progress = self._progress(search)
            if progress:
                progress(played, planned)

        with WorkerPool(USUAL_RUN, jobs, executor, note, stop) as workers:
            workers.planned = None
            examiner = Examiner(self._trial_for, self.aim, self.fights, self.seed, workers)
            search = Search(examiner, sorted(self.staging.members), self.wishes)
            found = search.run(self.offers)
        if not found and workers.stopped:
            raise IllegalError("It was stopped before any mix of foes had been played.")
        if not found:
            raise IllegalError(
                f"No mix of these foes makes {SHAPES.get(self.wishes.shape, 'an encounter')}. "
                "Allow other foes or more of them, or ask for no shape."
            )
        first, *others = (self._built(search, candidate) for candidate in found)
        reached = bool(search.found)
        return Build(
            **vars(first),
            target=self.aim.win,
            reached=reached,
            stopped=workers.stopped,
            verdict=self._verdict(first, reached=reached, stopped=workers.stopped),
            others=tuple(others),
            warnings=tuple(self.warnings),
            seed=self.seed,
        )

    def _trial_for(self, mix: Mix, plan: TeamPlan | None) -> Trial | None:
        try:
            return self.staging.trial_for(mix, plan)
        except FracasError:  # As when one resists what looks like a slip for another's damage.
            return None

    def _progress(self, search: Search) -> BuildProgress:
        doing = f"Measuring each foe: {len(search.strengths)} of {len(search.foes)}"
        if search.tried:
            mixes = [in_words(self.staging.counts(mix)) for mix in search.examiner.playing]
            doing = f"Trying {mixes[0]}" if mixes[1:] else f"Making sure of {mixes[0]}"
        nearest = [] if search.found else search.nearest()
        done = (len(search.found) + search.done) / self.offers
        return BuildProgress(
            done=max(done, self.progress.done if self.progress else 0.0),
            doing=doing,
            mixes=len(search.tried),
            found=tuple(self._built(search, candidate) for candidate in search.found),
            nearest=self._built(search, nearest[0]) if nearest else None,
        )

    def _built(self, search: Search, candidate: Candidate) -> BuiltEncounter:
        key = mix, _ = candidate.mix, candidate.stage
        if key not in self._shown:
            result, foes = search.result_of(candidate), self.staging.foes
            self._shown[key] = BuiltEncounter(
                title=candidate.trial.setup.title,
                foes=self.staging.counts(mix),
                shape=search.mixer.shape_of(mix),
                win=result.win,
                draws=result.draws,
                party_down=result.party_down,
                rounds=result.rounds,
                round_word=candidate.trial.setup.words["round"],
                difficulty=result.difficulty,
                fights=result.fights,
                caveats=tuple(self._caveats(candidate)),
                about={foes[number].name: foes[number].about for number, _ in mix},
                text=self.staging.text_for(mix, candidate.written),
            )
        return self._shown[key]

    def _caveats(self, candidate: Candidate) -> Iterator[str]:
        sample, full = candidate.sample, effort_for(candidate.trial, self.fights)
        if sample.draws >= COARSE:
            yield f"{sample.draws:.0%} of the fights are draws."
        if not candidate.plans and any(portfolios_of(candidate.trial)):
            yield "No team plans were tried, and they can move it a long way."
        elif candidate.stage == BORROWED and candidate.effort:
            yield "Its team plans were chosen for other foes, and its own can move it a long way."
        elif candidate.effort < full and portfolios_of(candidate.trial)[0]:
            yield (
                f"Team plans were only tried as far as a run of {candidate.effort:,} fights would. "
                "A longer run may find others."
            )
        if other := candidate.otherwise:
            how = "if it only attacks" if other.plans else "if neither side has a team plan"
            how = how if other is candidate.unplanned else "under other team plans"
            yield f"It hangs on how the sides play: the party wins {other.wins:.0%} {how}."
            if candidate.plans and any(own := candidate.plans[0]):
                yield f"The party's plan, which the chance counts on: {plans.in_words(own)}."
        if candidate.written is not None and any(candidate.written):
            yield f"The foes' plan, which is written into it: {plans.in_words(candidate.written)}."
        for foe in (self.staging.foes[number].name for number, _ in candidate.mix):
            if fold(foe) in self.staging.taken:
                yield f"{foe} has the name of one of the party, so `(foe)` is added to it."

    def _verdict(self, built: BuiltEncounter, *, reached: bool, stopped: bool) -> str:
        aim, win, foes = self.aim, built.win, in_words(built.foes)
        gives = (
            f"the party wins {win.rate:.0%} of fights "
            f"({floor(100 * win.low)} to {ceil(100 * win.high)}%), "
            f"which is {'a ' * (built.difficulty == 'stalemate')}{built.difficulty}"
        )
        if reached:
            return f"Against {foes}, {gives}."
        if stopped:
            return f"Stopped early. The nearest so far is {foes}, where {gives}."
        wanted = f"is {aim.difficulty}" if aim.difficulty else f"reaches {aim.win * 100:g}%"
        full = sum(built.foes.values()) == self.wishes.most and win.rate > aim.win
        mends = [f"more than {counted(self.wishes.most, 'foe')}"] * full
        mends += ["another shape"] * bool(self.wishes.shape)
        mends += ["requiring fewer foes"] * (bool(self.wishes.required) and win.rate < aim.win)
        mends += [f"a bestiary with {'stronger' if full else 'other'} foes"]
        return (
            f"No mix that was tried from this bestiary {wanted}. The nearest is {foes}, "
            f"where {gives}. Try {listed(mends, 'or')}."
        )


def _each(given: Names) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def _number_of(word: str, foes: Sequence[Foe]) -> int:
    known = [foe.name for foe in foes]
    name = singular(word, [fold(own) for own in known])
    return known.index(names.one_of(name, known, "foe in the bestiary called"))


def _wishes(
    party: int, foes: Sequence[Foe], shape: str | None, require: Names, cap: int | None
) -> Wishes:
    if shape is not None and keyword(shape) not in SHAPES:
        raise MalformedError(f"There is no shape {quote(shape)}. {suggest(shape, SHAPES)}")
    if cap is not None and not 1 <= cap <= MOST_FOES:
        raise MalformedError(f"The cap on foes runs from 1 to {MOST_FOES}, not {cap}.")
    required: dict[int, int] = {}
    for text in _each(require):
        name, count = split_count(text, [fold(foe.name) for foe in foes]) or (text, "1")
        if not (count.isdecimal() and len(count) < 9 and int(count)):
            raise MalformedError(f"Require a foe by name, or a number of them, not {quote(text)}.")
        number = _number_of(name, foes)
        required[number] = required.get(number, 0) + int(count)
    least = size_of(tuple(required.items()))
    usual = min(max(_EACH * party, _LEAST_CAP), _MOST_CAP)
    wishes = Wishes(party, cap or min(usual + least, MOST_FOES), keyword(shape or ""), required)
    most = counted(wishes.most, "foe")
    if least > wishes.most:
        raise MalformedError(f"{least:,} are required, and the cap is {most}.")
    if wishes.shape and (fewest := wishes.fewest(wishes.shape)) > wishes.most:
        raise MalformedError(
            f"For this party, {SHAPES[wishes.shape]} is {fewest} or more, and the cap is {most}."
        )
    return wishes
