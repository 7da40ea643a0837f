"""The prompt: completion from the fight as it stands, and history that outlasts it."""

from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, InMemoryHistory
from prompt_toolkit.selection import SelectionState

from fracas import Fight, FracasError
from fracas.api.files import history_file
from fracas.play.language.lines import VERBS
from fracas.play.language.moves import split_actor


class FightCompleter(Completer):
    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        state, view = self.fight._session.live.state, self.fight.view()
        text = document.text_before_cursor.lstrip().removeprefix("!")
        for lead in ("odds ", "overrule "):
            text = text.removeprefix(lead)
        try:
            actor, rest = split_actor(state, text, exactly=False)
        except FracasError:
            return
        text = rest + " " if actor and rest and text.endswith(" ") else rest

        actors = [actor] if actor else [who for who in state.active if who.standing]
        first = {name: a.about for who in actors for name, a in who.actions.items()}
        if not actor:
            first = dict.fromkeys(view.prompt.options if view.prompt else (), "answer") | first
            first |= {name: command.about for name, command in VERBS.items()}
            first |= {own.word: own.about for own in state.rules.shorthands}
            first |= {f"{name}:": "act as" for name in view.combatants}
        later = {name: who.side for name, who in view.combatants.items()}
        later |= dict.fromkeys(state.setup.sides, "side")
        later |= dict.fromkeys(state.setup.places, "place")
        if text.startswith("add "):
            later = dict.fromkeys([*state.setup.bestiary, *(w.member.kind for w in state.cast)], "")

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


def prompter(fight: Fight) -> Callable[[str, str], str]:
    file = history_file()
    history = FileHistory(file) if file else InMemoryHistory()
    session: PromptSession[str] = PromptSession(
        history=history, completer=FightCompleter(fight), complete_while_typing=False
    )

    def select_all() -> None:
        """Kept text is replaced by typing, and mended after an arrow key."""
        buffer = session.default_buffer
        if buffer.text:
            buffer.selection_state = SelectionState(0)
            buffer.selection_state.enter_shift_mode()

    return lambda prompt, kept: session.prompt(prompt, default=kept, pre_run=select_all)
