"""What Fracas adds to Typer's reading of a command line."""

from copy import copy
from typing import Any

from typer.core import TyperCommand, TyperOption

from fracas.errors import MalformedError
from fracas.text import listed, quote


class StrictCommand(TyperCommand):
    """Refuses two values for a flag that takes one, of which Typer would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = (param for param in self.params if isinstance(param, TyperOption))
        single = [copy(option) for option in options if not (option.multiple or option.is_flag)]
        parser = self.make_parser(ctx)
        for option in single:
            option.multiple = True
            option.add_to_parser(parser, ctx)
        given = parser.parse_args(list(args))[0]
        for option in single:
            if len(values := dict.fromkeys(given.get(option.name or "", ()))) > 1:
                raise MalformedError(
                    f"{' or '.join(option.opts)} takes one value in `{self.name}`, and was given "
                    f"{listed(map(quote, values))}. Keep one of them."
                )
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        if "force" not in ctx.params:
            return super().invoke(ctx)
        from fracas.api.files import protecting_inputs

        with protecting_inputs():
            return super().invoke(ctx)


class DiceCommand(StrictCommand):
    """Takes words such as `-2d4kh1` as dice, and not as short flags that were run together."""

    ignore_unknown_options = True

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.help_option_names = ["--help"]
        return super().parse_args(ctx, ["--help" if word == "-h" else word for word in args])
