"""Second thoughts about the latest input: an aside that was passed over, or a roll overruled."""

from fracas.engine.questions import Choice
from fracas.errors import IllegalError, MalformedError
from fracas.play.habits import read_choice
from fracas.play.language.moves import split_actor, split_settings
from fracas.play.live import Live, Passed
from fracas.text import keyword, suggest


def revised_aside(live: Live, passed: list[Passed], line: str) -> dict[str, str]:
    """`overexert` or `damage=1`, said just after the moment. Empty if the line is anything else."""
    rules = live.state.rules
    who, line = split_actor(live.state, line, exactly=True)
    text, settings = split_settings(live.state, line)
    if text and not settings:
        name, option = keyword(text), ""
    elif len(settings) == 1 and not text:
        ((name, option),) = settings.items()
    else:
        return {}
    asked = isinstance(live.prompt, Choice) and (
        live.prompt.question.name == name or keyword(line) in live.prompt.options
    )
    if asked or not any(q.name == name and q.aside for q in rules.questions):
        return {}
    asides = [p for p in passed if p.name == name and p.options and (not who or p.who == who.id)]
    if not asides:
        raise IllegalError(
            f"The rules gave no chance for {name} in the last input. Say it with the action, "
            f"as `{name}=OPTION`, or have it put to you with `ask {name}`."
        )
    aside = asides[-1]
    if option:
        option = read_choice(rules, name, option)[1]
    elif len(aside.options) == 1:
        option = aside.options[0]
    if option not in aside.options:
        raise MalformedError(f"Write {name}=OPTION. {suggest('', aside.options)}")
    return {aside.mark: option}


def revised_roll(live: Live, passed: list[Passed], text: str) -> dict[str, str]:
    """`[NAME:] DICE`: other dice for the latest roll, or for that combatant's latest."""
    who, dice = split_actor(live.state, text, exactly=False)
    if not dice:
        raise MalformedError("Give the faces or the total: `overrule roll [NAME:] DICE`.")
    rolls = [p for p in passed if not p.options and (not who or p.who == who.id)]
    if not rolls:
        whose = f" by {who}" if who else ""
        raise IllegalError(f"The last input held no roll{whose}. `undo` back to one first.")
    return {rolls[-1].mark: dice}
