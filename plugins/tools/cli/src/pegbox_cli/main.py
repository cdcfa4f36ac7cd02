"""The `pegbox` program: finds a command through the hook, and reports errors briefly."""

import atexit
import gc
import logging
import os
import pkgutil
import signal
import sys
from typing import Any

import click

import pegbox
from pegbox.text import printing_aside, quoted, unknown
from pegbox_cli.parameters import GAME_KEY
from pegbox_cli.sketch import locate
from pegbox_cli.streams import prepare_streams, printable


class _Commands(click.Group):
    """Commands come from plugins, and only the one that runs is imported."""

    def main(self, *args: Any, **keywords: Any) -> Any:
        prepare_streams()
        atexit.register(gc.freeze)  # the last garbage collection is a tenth of a short command
        return super().main(*args, **keywords)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(command.name for command in pegbox.commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        targets = {command.name: command.target for command in pegbox.commands()}
        if cmd_name not in targets:
            return None
        try:
            with printing_aside():
                command = pkgutil.resolve_name(targets[cmd_name])
        except (Exception, SystemExit) as error:
            if _is_debugging():
                raise
            problem = f"{type(error).__name__}: {error}"
        else:
            if isinstance(command, click.Command):
                return command
            problem = "it is not a Click command"
        raise click.ClickException(
            printable(f"cannot load the command {cmd_name} from {targets[cmd_name]}: {problem}")
        )

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, names = args[0], self.list_commands(ctx)
        if name not in names and not ctx.resilient_parsing:
            if name in (game.id for game in pegbox.games()):
                ctx.fail(f"{quoted(name)} is a game, not a command; try: pegbox play {name}")
            ctx.fail(unknown("command", name, names) if names else "no plugin offers a command")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            rows = sorted((command.name, command.summary) for command in pegbox.commands())
            formatter.write_dl(rows or [("(none)", "")])

    def invoke(self, ctx: click.Context) -> object:
        warnings = logging.StreamHandler()
        warnings.setFormatter(logging.Formatter("Warning: %(message)s"))
        logging.getLogger("pegbox").addHandler(warnings)
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()  # while a closed pipe or a full disk can still be reported
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            print("\nStopped.", file=sys.stderr)
            ctx.exit(128 + signal.SIGINT)
        except Exception as error:
            if _is_debugging():
                raise
            raise click.ClickException(printable(_explain(ctx, error), keep="\n")) from None
        finally:
            logging.getLogger("pegbox").removeHandler(warnings)
        return result


def _explain(context: click.Context, error: Exception) -> str:
    if isinstance(error, pegbox.PegboxError) and not isinstance(error, pegbox.RulesError):
        if GAME_KEY in context.meta:
            return str(error)
    elif isinstance(error, OSError) and error.strerror and not error.filename:
        return error.strerror
    return locate(error, context.meta.get(GAME_KEY))


def _is_debugging() -> bool:
    return os.environ.get("PEGBOX_DEBUG", "0") not in ("", "0")


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="pegbox-cli", message="pegbox %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """Play board games. Without a command, pegbox offers the installed games."""
    if context.invoked_subcommand is None:
        from pegbox_cli.menu import offer_games  # slow to import

        offer_games(context)
