"""The prompt: completion from the fight as it stands, and history that outlasts it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import ANSI, AnyFormattedText, merge_formatted_text
from prompt_toolkit.history import FileHistory, InMemoryHistory
from prompt_toolkit.selection import SelectionState

from fracas import FracasError
from fracas.api.files import history_file
from fracas.api.viewpoints import Viewpoint
from fracas.cli.table.chances import LiveChances

_GOALS = ("hold", "protect", "defeat", "reach", "escape", "who", "flee at", "yield at", "secret")


class FightCompleter(Completer):
    def __init__(self, point: Viewpoint) -> None:
        self.point = point

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        point, view = self.point, self.point.view()
        text = document.text_before_cursor.lstrip().removeprefix("!")
        for lead in ("odds ", "chances ", "overrule "):
            text = text.removeprefix(lead)
        try:
            actor, rest = point.split_actor(text)
        except FracasError:
            return
        text = rest + " " if actor and rest and text.endswith(" ") else rest

        first = dict(point.actions_now(actor))
        if not actor:
            first = dict.fromkeys(view.prompt.options if view.prompt else (), "answer") | first
            first |= {word: command.about for word, command in point.commands().items()}
            first |= {f"{name}:": "act as" for name in point.played()}
        later = {name: who.side for name, who in view.combatants.items()}
        later |= dict.fromkeys(point.sides(), "side")
        later |= dict.fromkeys(point.places(), "place")
        verb = text.partition(" ")[0].casefold()
        if verb == "add":
            later = dict.fromkeys(point.kinds(), "")
        elif verb in ("conditions", "define", "keep", "unkeep"):
            later = dict(point.conditions())
        elif " " in text:
            later |= self._words_after(verb, actor)

        # Names hold spaces, so try the longest unfinished end of the line first.
        starts = [0, *(index + 1 for index, letter in enumerate(text) if letter in " ,")]
        for start in starts:
            typed = text[start:].casefold()
            words = later if start else first
            if matches := [word for word in words if word.casefold().startswith(typed)]:
                yield from (
                    Completion(w, start - len(text), display_meta=words[w]) for w in matches
                )
                return

    def _words_after(self, verb: str, actor: str | None) -> Mapping[str, str]:
        """What a verb takes beside names."""
        point = self.point
        rows = point.view().combatants.values()
        if verb in ("tag", "ground"):
            return point.conditions()
        if verb == "untag":
            return {name: who.explained.get(name, "") for who in rows for name, _ in who.effects}
        if verb == "goal":
            return dict.fromkeys(_GOALS, "goal")
        if verb == "use":
            return point.actions_now(actor)
        if verb in ("item", "hand", "drink"):
            return {name: item.about for who in rows for name, item in who.items.items()}
        return {}


def prompter(point: Viewpoint, chances: LiveChances | None = None) -> Callable[[str, str], str]:
    # The GM's history holds secret notes as they were typed.
    file = history_file() if point.gm else None
    history = FileHistory(file) if file else InMemoryHistory()
    session: PromptSession[str] = PromptSession(
        history=history, completer=FightCompleter(point), complete_while_typing=False
    )

    def select_all() -> None:
        """Kept text is replaced by typing, and mended after an arrow key."""
        buffer = session.default_buffer
        if buffer.text:
            buffer.selection_state = SelectionState(0)
            buffer.selection_state.enter_shift_mode()

    def read(prompt: str, kept: str) -> str:
        with chances.shown(session.app) if chances else nullcontext(str) as above:

            def message() -> AnyFormattedText:
                return merge_formatted_text([ANSI(above()), prompt])

            return session.prompt(message, default=kept, pre_run=select_all)

    return read
