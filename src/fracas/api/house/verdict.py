"""What a house rule does, in plain words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple

from fracas.api.house.results import ComparedEncounter, RuleEffect
from fracas.text import counted, share


def verdict(
    overall: Mapping[str, RuleEffect], rows: Sequence[ComparedEncounter], round: str
) -> str:
    effects = [effect for row in rows for effect in row.effects.values()]
    if all(effect.written == effect.house for effect in effects):
        return "The house rule changed none of these figures. It may never come up in these fights."
    where = f"Over the {len(rows)} encounters" if rows[1:] else f"In {rows[0].title}"
    sentences = [_wins(overall["win"], where), *_spread(rows), _length(overall["rounds"], round)]
    if (down := overall["party_down"]).real:
        sentences.append(f"Someone in the party goes down {_often(down)}.")
    if (draws := overall["draws"]).real:
        sentences.append(f"Fights end in a draw {_often(draws)}.")
    return " ".join(sentences)


def _often(effect: RuleEffect) -> str:
    way = "more" if effect.difference.mean > 0 else "less"
    return f"{way} often: {share(effect.house)}, against {share(effect.written)} as written"


def _wins(effect: RuleEffect, where: str) -> str:
    if effect.real:
        return f"{where}, the house rule makes the party win {_often(effect)}."
    mean, low, high = (f"{own * 100:+.1f}" for own in astuple(effect.difference))
    return (
        f"{where}, the house rule makes no clear difference to the party's wins "
        f"({mean} points, with a range of {low} to {high})."
    )


def _spread(rows: Sequence[ComparedEncounter]) -> Iterator[str]:
    """An average can hide that it helps in one fight and hurts in another."""
    for sign, verb in ((1, "helps"), (-1, "hurts")) if rows[1:] else ():
        wins = ((row.effects["win"], row.title) for row in rows)
        real = [(own.difference.mean, title) for own, title in wins if own.real]
        if found := sorted((own for own in real if own[0] * sign > 0), key=lambda o: -abs(o[0])):
            many = f"{counted(len(found), 'encounter')}, most in " * (len(found) > 1)
            most, title = found[0]
            yield f"It clearly {verb} the party in {many}{title} ({most * 100:+.1f} points)."


def _length(effect: RuleEffect, round: str) -> str:
    if not effect.real:
        return "Fights are not clearly longer or shorter on the whole."
    way = "longer" if effect.difference.mean > 0 else "shorter"
    return f"Fights are {way}: {effect.house:.2f} {round}s, against {effect.written:.2f}."
