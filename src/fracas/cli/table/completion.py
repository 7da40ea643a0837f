"""The prompt: completion from the fight as it stands, and history that outlasts it."""

from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, InMemoryHistory
from prompt_toolkit.selection import SelectionState

from fracas import FracasError
from fracas.api.files import history_file
from fracas.api.viewpoints import Viewpoint


class FightCompleter(Completer):
    def __init__(self, point: Viewpoint) -> None:
        self.point = point

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        point, view = self.point, self.point.view()
        text = document.text_before_cursor.lstrip().removeprefix("!")
        for lead in ("odds ", "overrule "):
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
        if text.startswith("add "):
            later = dict.fromkeys(point.kinds(), "")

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


def prompter(point: Viewpoint) -> Callable[[str, str], str]:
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

    return lambda prompt, kept: session.prompt(prompt, default=kept, pre_run=select_all)
