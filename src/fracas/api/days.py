"""The odds of a day: several encounters in a row, with one party."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from threading import Event

from fracas.analysis.day.results import Day
from fracas.analysis.day.schedule import HEAL, NO_REST, Leg, Rests, Schedule
from fracas.analysis.day.summing import simulate_day
from fracas.analysis.simulation.workers import MAX_FIGHTS, Progress, WorkerPool
from fracas.analysis.tactics.assigning import ENEMIES, EVERYONE, Given, assign, names_in
from fracas.api.campaigns.parts import Source
from fracas.api.encounter import Choices, Encounter
from fracas.api.fight import seed_or_any
from fracas.engine.effects import REST
from fracas.engine.setup import Member, Setup
from fracas.errors import IllegalError, MalformedError, unknown
from fracas.play.carry import starting_state
from fracas.play.party import Party, character_of, fitted, party_in
from fracas.text import counted, fold, keyword, listed, quote

MOST_ENCOUNTERS = 20
USUAL_DAYS, USUAL_REST = 2000, HEAL


def day(
    encounters: Sequence[Encounter],
    days: int = USUAL_DAYS,
    *,
    rest: str | Sequence[str] = USUAL_REST,
    seed: int | None = None,
    jobs: int | None = 1,
    choose: Choices = None,
    tactics: Given = "",
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Day:
    """Play the encounters in a row, many times, with the party of the first.

    For a campaign's party, let the first be from `Campaign.bring`. `rest` is what comes between
    all the fights, or a list with one for each gap: `heal`, `none`, or one of the game's rests.
    Several rests are joined by `+`. The others are as for `Encounter.simulate`, in days.
    """
    if isinstance(days, bool) or not isinstance(days, int) or not 1 <= days <= MAX_FIGHTS:
        raise MalformedError(f"The number of days runs from 1 to {MAX_FIGHTS:,}, not {days}.")
    _check(encounters)
    party = _party_of(encounters[0])
    fights, betweens = _with_the_party(encounters, party)
    rests = _read_rests(rest, party.setup, len(fights) - 1)
    given = tactics if isinstance(tactics, Mapping) else {EVERYONE: tactics}
    _check_names([*given, *(key.rpartition(":")[0] for key in choose or ())], fights)
    legs = []
    for fight, before, between in zip(fights, [None, *rests], [None, *betweens], strict=True):
        sides = party.setup.sides[0], fight._setup
        own = {name: words for key, words in given.items() if (name := _here(key, *sides))}
        setup, bots = assign(fight._setup, own, [each._setup for each in fights])
        trial = replace(fight._trial("", _answers_here(choose, *sides)), setup=setup, bots=bots)
        legs.append(Leg(trial, before, between))
    own_ids = tuple(each.member.uid for each in party.characters if not each.state.foe)
    with WorkerPool(days * len(legs), jobs, executor, progress, stop) as workers:
        workers.planned = days
        schedule = Schedule(tuple(legs), own_ids)
        result = simulate_day(schedule, days, seed_or_any(seed), workers, choose or {})
    warnings = dict.fromkeys([*_warnings(encounters, fights), *result.warnings])
    return replace(result, warnings=tuple(warnings))


def _check(encounters: Sequence[Encounter]) -> None:
    given = encounters if isinstance(encounters, Sequence) else [None]
    if not all(isinstance(each, Encounter) for each in given):
        raise MalformedError("A day takes a list of encounters, each from `load` or `loads`.")
    check_length(len(encounters))
    for later in (each for each in encounters[1:] if each._carried is not None):
        raise MalformedError(
            f"{later.title} has been given a party already. In a day, give it to the first alone."
        )


def check_length(fights: int) -> None:
    if not 1 <= fights <= MOST_ENCOUNTERS:
        raise MalformedError(f"A day has from 1 to {MOST_ENCOUNTERS} fights, not {fights}.")


def _party_of(first: Encounter) -> Party:
    """With a campaign's kept foes, and any of the GM's own who belong to that campaign."""
    state = starting_state(first._setup, first._carried)
    party, earlier = party_in(state), first._source.party.characters if first._source else ()
    members = {each.member.uid for each in earlier if not each.state.foe}
    more = [character_of(w, "present") for w in state.sides[0] if w.member.npc and w.uid in members]
    if not (party.characters or more):
        raise IllegalError(
            f"{first.title} has no party to go through a day: all of {first._setup.sides[0]} are "
            "the GM's own, or of a rolled count."
        )
    foes = (each for each in earlier if each.state.foe)
    return replace(party, characters=(*party.characters, *more, *foes))


def _with_the_party(
    encounters: Sequence[Encounter], party: Party
) -> tuple[list[Encounter], list[Setup]]:
    """Each fight; and each time between two, which is under the rulings of the one before it."""
    fights, betweens, source = [encounters[0]], [], encounters[0]._source
    # A kept foe who comes only later needs the campaign's conditions and catalog.
    setup = party.setup
    if source is not None:
        setup = fitted(setup, source.party.setup, party.characters)
    for encounter in encounters[1:]:
        # Any condition of the fights so far may have come along.
        known = tuple(setup.all_conditions)
        everyone = tuple(replace(each, conditions=known) for each in party.characters)
        party = replace(party, setup=setup, characters=everyone)
        own = tuple(each for each in everyone if not each.state.foe)
        betweens.append(replace(party, characters=own).between_fights(party.title)[0])
        fights.append(encounter._with(Source(party, None), replace_party=True))
        setup = fitted(fights[-1]._setup, setup, everyone)
    return fights, betweens


def _read_rests(rest: str | Sequence[str], setup: Setup, gaps: int) -> list[Rests]:
    if isinstance(rest, str):
        return [_read_rest(rest, setup)] * gaps
    if len(rest) != gaps:
        raise MalformedError(
            f"{counted(gaps + 1, 'fight')} can have {counted(gaps, 'rest')} between them, not "
            f"{len(rest)}. Give one for each gap, with `heal` for no rest; or one for them all."
        )
    return [_read_rest(text, setup) for text in rest]


def _read_rest(text: str, setup: Setup) -> Rests:
    """`short` is a short rest, and a plain `rest` the game's first, as at the table."""
    kinds = setup.rules.rests
    known = {REST: kinds[0], **{keyword(kind.removesuffix(f" {REST}")): kind for kind in kinds}}
    known |= {keyword(kind): kind for kind in kinds}
    words = [keyword(word) for word in str(text).split("+")]
    if words in ([NO_REST], [HEAL]):
        return None if words == [NO_REST] else ()
    for word in (word for word in words if word not in known):
        if word in (NO_REST, HEAL):
            raise MalformedError(f"In {quote(text)}, `{word}` cannot be joined to another rest.")
        raise MalformedError(
            f"{setup.rules.title} has no rest called {quote(word or text)}. "
            f"Use {listed([*kinds, HEAL, NO_REST], 'or')}."
        )
    return tuple(known[word] for word in dict.fromkeys(words))


def _here(name: str, party: str, setup: Setup) -> str:
    """What one fight calls someone; empty if they are not in it. Its first side is the party."""
    if fold(name) == fold(party):
        return setup.sides[0]
    known = name in (EVERYONE, ENEMIES) or fold(name) in map(fold, names_in(setup))
    return name if known else ""


def _answers_here(choose: Choices, party: str, setup: Setup) -> dict[str, str]:
    answers = {}
    for key, option in (choose or {}).items():
        who, colon, question = key.rpartition(":")
        if name := _here(who.strip() if colon else EVERYONE, party, setup):
            answers[f"{name}:{question}"] = option
    return answers


def _check_names(names: Sequence[str], fights: Sequence[Encounter]) -> None:
    known = [name for fight in fights for name in names_in(fight._setup)]
    for name in map(str.strip, names):
        if name not in ("", EVERYONE, ENEMIES) and fold(name) not in map(fold, known):
            raise unknown("side or combatant in any of these fights called", name, known)


def _own_party(setup: Setup) -> list[Member]:
    return [member for member in setup.members if member.side == setup.sides[0] and not member.npc]


def _warnings(written: Sequence[Encounter], fights: Sequence[Encounter]) -> Iterator[str]:
    first, party = fights[0], _own_party(fights[0]._setup)
    for kind in dict.fromkeys(member.kind for member in party if member.count_dice and fights[1:]):
        yield f"The count of {kind} is rolled, so they stay with {first.title}."
    for old, new in zip(written, fights, strict=True):
        yield from (warning.message for warning in new.warnings[len(old.warnings) :])
    names = {fold(member.name) for member in party}
    others = (member.name for later in written[1:] for member in _own_party(later._setup))
    missing = dict.fromkeys(name for name in others if fold(name) not in names)
    if missing and first._carried is None:
        yield f"The party is that of {first.title}, so the day is played without {listed(missing)}."
