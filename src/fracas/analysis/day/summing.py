"""Playing a day many times, and summing up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fracas.analysis.day.choosing import Chosen, choose_policy
from fracas.analysis.day.playing import DayTally, play_days
from fracas.analysis.day.results import CharacterLeft, Day, DayCharacter, DayFight, PartyLeft
from fracas.analysis.day.schedule import HEAL, NO_REST, Rests, Schedule
from fracas.analysis.simulation.intervals import Mean, Rate, mean_of, wilson
from fracas.analysis.simulation.planning import chosen_plans
from fracas.analysis.simulation.verdict import assumed_play, how_often
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.plans import SAVE, SPARE, SPEND
from fracas.engine.state import Combatant, State
from fracas.text import counted, listed, plain, quote

_UNKNOWN = Rate(0.0, 0.0, 1.0)
#: With an interval wider than this, the verdict says that it is rough.
_UNSURE = 0.15
_SPENDING = {
    SAVE: "keeps its items",
    SPARE: "keeps its items, unless someone is down to a third of their health",
    "": "uses its items where they pay",
    SPEND: "spends everything",
}


def simulate_day(
    schedule: Schedule, days: int, seed: int, workers: WorkerPool, choose: Mapping[str, str]
) -> Day:
    for leg in schedule.legs:
        workers.check_bots(leg.trial.bots)
    chosen, tally = choose_policy(schedule, days, workers), DayTally()
    batches = workers.batches(range(1, days + 1))
    for part in workers.play(
        play_days, ((schedule.packed, chosen.policy, seed, b) for b in batches)
    ):
        tally.add(part)
    return _Summary(schedule, chosen, tally).day(seed, choose, stopped=workers.stopped)


def _rate(hits: int, tries: int) -> Rate:
    return wilson(hits, tries) if tries else _UNKNOWN


def _rest_word(rests: Rests) -> str:
    return NO_REST if rests is None else "+".join(rests) or HEAL


def _in_words(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else plain(value)


def _full(who: Combatant) -> dict[str, int]:
    return {track.name: track.usual(who) for track in who.state.rules.healths}


class _Summary:
    def __init__(self, schedule: Schedule, chosen: Chosen, tally: DayTally) -> None:
        self.legs, self.chosen, self.tally, self.sums = schedule.legs, chosen, tally, tally.sums
        cast = {who.uid: who for who in State(self.legs[0].trial.setup).cast}
        self.party = [cast[uid] for uid in schedule.party]
        self.reached = [tally.sums[index, "reached"] for index in range(len(self.legs) + 1)]

    def day(self, seed: int, choose: Mapping[str, str], *, stopped: bool) -> Day:
        days, first, fights = self.reached[0], self.legs[0].trial, range(len(self.legs))
        characters = {
            who.name: DayCharacter(
                wilson(self.sums["downed", who.uid], days),
                tuple(_rate(self.sums[n, "downed", who.uid], self.reached[n]) for n in fights),
                _full(who),
            )
            for who in self.party
        }
        day = Day(
            days=days,
            seed=seed,
            through=wilson(self.reached[-1], days),
            fights=tuple(map(self._fight, fights)),
            party_down=wilson(self.sums["anyone downed",], days),
            characters=characters,
            after=self._left(len(self.legs)),
            verdict="",
            starts_from=first.carried.title if first.carried else "",
            choose=dict(choose),
            terms=first.setup.words,
            stopped=stopped,
            warnings=tuple(self._warnings()),
        )
        return replace(day, verdict=" ".join([*_verdict(day), *self._assumed()]))

    def _fight(self, index: int) -> DayFight:
        trial, conduct = self.chosen.trials[index], self.chosen.policy[index]
        days, reached, won = self.reached[0], self.reached[index], self.reached[index + 1]
        word, words = conduct.plans[0].resources, self.chosen.words[index]
        spending = _SPENDING[word] if word or SAVE in words else "keeps its reserves" * bool(words)
        heals = {who.name: self._means(index, "used", who.uid) for who in self.party}
        return DayFight(
            title=trial.setup.title,
            reached=wilson(reached, days),
            ends=wilson(reached - won, days),
            win=_rate(won, reached),
            draws=_rate(self.sums[index, "drawn"], reached),
            rest=_rest_word(self.legs[index].rests) if index else "",
            heals={name: own for name, own in heals.items() if own},
            before=self._left(index),
            spending=spending,
            plans=chosen_plans(replace(trial, plans=trial.plans and conduct.plans)),
            tactics=trial.assigned().name,
            rulings=trial.setup.rulings_to_report(),
        )

    def _mean(self, index: int, *words: str, of: int = 1) -> Mean:
        key = (index, *words)
        mean = mean_of(self.sums[key], self.tally.squares[key], self.reached[index])
        return Mean(mean.mean / of, mean.low / of, mean.high / of)

    def _names(self, *start: object) -> list[str]:
        """What was counted under a key that starts so; the most first."""
        keys = [key for key in self.sums if key[:-1] == start]
        return [str(key[-1]) for key in sorted(keys, key=lambda key: (-self.sums[key], key))]

    def _means(self, index: int, *words: str) -> dict[str, Mean]:
        return {name: self._mean(index, *words, name) for name in self._names(index, *words)}

    def _left(self, index: int) -> PartyLeft | None:
        if not self.reached[index]:
            return None
        full = sum(sum(_full(who).values()) for who in self.party)
        characters = {who.name: self._character_left(index, who) for who in self.party}
        return PartyLeft(self._mean(index, "health", of=full), characters)

    def _character_left(self, index: int, who: Combatant) -> CharacterLeft:
        uid, days = who.uid, self.reached[index]
        tracks = (track.name for track in who.state.rules.shown if track.lasting)
        return CharacterLeft(
            health=self._mean(index, "health", uid, of=sum(_full(who).values())),
            tracks={name: self._mean(index, "track", uid, name) for name in tracks},
            down=wilson(self.sums[index, "down", uid], days),
            items={name: self._mean(index, "item", uid, name) for name in who.member.items},
            effects={
                name: wilson(self.sums[index, "effect", uid, name], days)
                for name in self._names(index, "effect", uid)
            },
        )

    def _warnings(self) -> Iterator[str]:
        setups = [leg.trial.setup for leg in self.legs]
        rulings = [setup.ruling_values() for setup in setups]
        for name in rulings[0]:
            titles: dict[str, dict[str, None]] = {}
            for setup, own in zip(setups, rulings, strict=True):
                titles.setdefault(_in_words(own[name]), {})[setup.title] = None
            if len(titles) > 1:
                where = "; ".join(f"{value} in {listed(own)}" for value, own in titles.items())
                ruling = quote(name.replace("_", " "))
                yield f"The ruling {ruling} differs, and each fight keeps its own: {where}."
        for leg in self.legs:
            yield from leg.trial.warnings()

    def _assumed(self) -> Sequence[str]:
        trials = self.chosen.trials
        said = {assumed_play(trial) for trial in trials}
        one = [*said] if len(said) == 1 else ["The tactics differ from fight to fight."]
        untried = any(trial.plans == () for trial in trials)
        named = dict.fromkeys(own.name for t in trials if (own := t.setup.house_rules))
        one += [f"House rules: {listed(named)}."] * bool(named)
        return one + ["Not all team plans were tried, and they can move it a long way."] * untried


def _verdict(day: Day) -> Iterator[str]:
    yield f"The party gets through {how_often(day.through.rate, 'day')}."
    number, worst = max(enumerate(day.fights, 1), key=lambda pair: pair[1].ends.rate)
    if worst.ends.rate and len(day.fights) > 1:
        share = how_often(worst.ends.rate, "day")
        yield f"A day most often ends at fight {number}, {worst.title}: {share}."
    if (draws := sum(fight.draws.rate * fight.reached.rate for fight in day.fights)) >= 0.02:
        yield f"A draw, which is not a win, ends {how_often(round(draws, 9), 'day')}."
    if not day.party_down.rate:
        yield "Nobody in the party goes down."
    elif len(day.characters) > 1:
        most = max(day.characters, key=lambda name: day.characters[name].down.rate)
        yield f"Someone goes down on {how_often(day.party_down.rate, 'day')}, most often {most}."
    if day.through.high - day.through.low > _UNSURE:
        yield f"With only {counted(day.days, 'day')}, this is a rough guess."
    if day.starts_from:
        yield f"The party starts as it is now in {day.starts_from}."
