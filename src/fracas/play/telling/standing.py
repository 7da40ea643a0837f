"""What is on in a fight and is on no row of the order: standing answers, real dice and the like."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from fracas.engine.models.base import label
from fracas.engine.models.keys import leaves, value_at
from fracas.engine.questions import Question
from fracas.engine.state import Combatant
from fracas.engine.tracks import REMOVED
from fracas.play.habits import ASK, AUTO, EVERYONE, TYPED, answer_topic, scope_of, side_scope
from fracas.play.live import Live
from fracas.play.telling.aliases import REAL_NAMES, CombatantRef, unseen
from fracas.text import plain

Kind = Literal["answer", "ask", "real_dice", "auto", "tactics", "ruling"]


@dataclass(frozen=True)
class Standing:
    """One thing that holds until it is taken off."""

    kind: Kind
    #: It was set for this side, for this combatant, or with neither, for everyone.
    side: str | None
    who: CombatantRef | None
    #: The ids of those for whom it is in force now.
    holds_for: tuple[str, ...]
    #: The question or the ruling, and its option or value.
    name: str
    value: str
    #: A few words for it, and a sentence or two on what it does.
    title: str
    about: str
    #: The command that takes off just this. Players get none.
    off: Mapping[str, Any] | None


@dataclass(frozen=True)
class _Scope:
    side: str | None = None
    who: Combatant | None = None

    def mark(
        self, kind: Kind, cast: Sequence[Combatant], words: tuple[str, str], off: dict[str, Any]
    ) -> Standing:
        who = REAL_NAMES.own(self.who) if self.who else None
        whom = {"targets": [who.id]} if who else {"sides": [self.side]} if self.side else {}
        holders = tuple(each.uid for each in cast)
        return Standing(kind, self.side, who, holders, "", "", *words, off | whom)


def _in_play(live: Live) -> list[Combatant]:
    return [who for who in live.state.counted() if who.status != REMOVED]


def standing(live: Live, first_rulings: Mapping[str, Any]) -> list[Standing]:
    """All of it, for the GM."""
    return [
        *_answers(live),
        *_rulings(live, first_rulings),
        *_switched_on(live, TYPED, "real_dice", "Real dice", "Fracas asks for each roll's faces."),
        *_switched_on(live, AUTO, "auto", "Played by the tactics", "Fracas takes their turns."),
        *_own_tactics(live),
    ]


def standing_at_seat(live: Live, own: Combatant) -> tuple[Standing, ...]:
    """What answers, rolls or plays for a seat's character, and nothing of anyone else."""
    me = live.aliases.own(own)
    cast = {who.name: who for who in live.state.cast}
    found = []
    for mark in standing(live, live.state.setup.ruling_values()):
        if own.uid not in mark.holds_for or mark.kind == "tactics":
            continue
        if mark.kind == "answer" and (question := _questions(live)[mark.name][0]).open:
            # Its option is a name, which may be one that players do not know.
            if (named := cast.get(mark.value)) is None and mark.value not in question.options:
                continue
            if named and (unseen(named) or not named.counted):
                continue
            option = live.aliases.of(named) if named else mark.value
            mark = replace(mark, value=option, title=_answer_words([question], option)[0])
        # Whether real dice are everyone's or only the party's would tell of those who are hidden.
        found.append(replace(mark, side=None, who=me, holds_for=(me.id,), off=None))
    return tuple(found)


def _questions(live: Live) -> dict[str, list[Question]]:
    """A game may ask two under one name."""
    found: dict[str, list[Question]] = {}
    setup = live.state.setup
    for question in setup.rules.questions:
        found.setdefault(question.name, []).append(setup.rules.worded(question, setup.rulings))
    return found


def _answer_words(questions: Sequence[Question], option: str) -> tuple[str, str]:
    first = questions[0]
    if option == ASK:
        asks = next((q for q in questions if q.aside), first).asks
        return f"{label(first.name)}: always asked", f"“{asks}” is asked every time."
    means = next((q.means[option] for q in questions if option in q.means), "")
    shown = option if first.open else option.replace("_", " ")
    return f"{label(first.name)}: always {shown}", f"“{first.asks}” is not asked. {means}".strip()


def _answers(live: Live) -> Iterator[Standing]:
    cast, sides = _in_play(live), live.state.setup.sides
    for name, questions in _questions(live).items():
        topic = answer_topic(name)
        values = live.habits.topics.get(topic)
        if not values:
            continue
        asked = [] if all(question.for_gm for question in questions) else cast
        holders: dict[str, list[Combatant]] = {}
        for who in asked:
            holders.setdefault(live.habits.source(topic, who), []).append(who)

        # Each with what would hold without it.
        general = values.get(EVERYONE)
        scopes: list[tuple[str, _Scope, str | None]] = [(EVERYONE, _Scope(), None)]
        scopes += [(side_scope(n), _Scope(side=side), general) for n, side in enumerate(sides)]
        scopes += [
            (scope_of(who), _Scope(who=who), values.get(side_scope(who.side), general))
            for who in cast
            if live.habits.source(topic, who) == scope_of(who)
        ]
        for key, scope, otherwise in scopes:
            option = values.get(key)
            asked_anyway = otherwise in (None, ASK) and not any(q.aside for q in questions)
            if not option or (option == ASK and asked_anyway):
                continue
            kind: Kind = "ask" if option == ASK else "answer"
            words = _answer_words(questions, option)
            mark = scope.mark(kind, holders.get(key, []), words, {"forget": name})
            yield replace(mark, name=name, value="" if option == ASK else option)


def _switched_on(live: Live, topic: str, kind: Kind, *words: str) -> Iterator[Standing]:
    """By the widest groups of which it is true."""
    cast, title, about = _in_play(live), *words
    on = [who for who in cast if live.habits.get(topic, who)]
    if on and len(on) == len(cast):
        yield _Scope().mark(kind, on, (title, about), {kind: False})
        return
    for number, side in enumerate(live.state.setup.sides):
        own = [who for who in on if who.side == number]
        if own and len(own) == sum(who.side == number for who in cast):
            yield _Scope(side=side).mark(kind, own, (title, about), {kind: False})
        else:
            for who in own:
                yield _Scope(who=who).mark(kind, [who], (title, about), {kind: False})


def _own_tactics(live: Live) -> Iterator[Standing]:
    sides = live.state.setup.tactics
    for who in (who for who in _in_play(live) if who.member.tactics):
        own, usual = who.member.tactics, live.autopilot.tactics_name(sides.get(who.member.side, ""))
        if own != usual:
            about = f"In forecasts, and when the tactics play them. Their side's are {usual}."
            off = {"set": {"tactics": None}}
            mark = _Scope(who=who).mark("tactics", [who], (f"Tactics: {own}", about), off)
            yield replace(mark, value=own)


def _rulings(live: Live, first: Mapping[str, Any]) -> Iterator[Standing]:
    setup = live.state.setup
    for path, now in leaves(setup.ruling_values()):
        # A fight that was saved before the game had this ruling began at its default.
        if path[0] not in first or (was := value_at(first, path)) == now:
            continue
        name, field = ".".join(path), setup.rules.rulings.model_fields[path[0]]
        title = " ".join([field.title or label(path[0]), *path[1:]])
        about = f"{field.description or ''} This fight began with {_shown(was)}.".strip()
        off = {"ruling": name, "value": "" if was is None else plain(was)}
        mark = _Scope().mark("ruling", [], (f"{title}: {_shown(now)}", about), off)
        yield replace(mark, name=name, value=plain(now))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else plain(value).replace("_", " ")
