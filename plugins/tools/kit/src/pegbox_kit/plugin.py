"""What this plugin offers. Every command imports this module, so it stays light."""

from pegbox import Command, hookimpl


@hookimpl
def pegbox_commands() -> list[Command]:
    return [
        Command("new", "Start a game of your own.", "pegbox_kit.projects.command:new"),
        Command("vendor", "Copy pegbox into your game.", "pegbox_kit.projects.command:vendor"),
        Command("check", "Test a game over random matches.", "pegbox_kit.checks.command:check"),
        Command(
            "playtest",
            "Measure a game's balance with bots.",
            "pegbox_kit.playtests.command:playtest",
        ),
    ]
