"""The `pegbox` program: finds a command through the hook, and reports errors briefly."""

import pkgutil

import click

import pegbox


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(command.name for command in pegbox.commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        targets = {command.name: command.target for command in pegbox.commands()}
        return pkgutil.resolve_name(targets[cmd_name]) if cmd_name in targets else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except pegbox.PegboxError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
def main() -> None:
    """Play board games."""
