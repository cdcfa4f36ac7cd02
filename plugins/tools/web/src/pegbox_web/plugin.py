"""What this plugin offers. Every command imports this module, so it stays light."""

import pegbox


@pegbox.hookimpl
def pegbox_commands() -> list[pegbox.Command]:
    serving = "Play in the browser, alone or with friends."
    copying = "Copy a server's matches from SQLite into PostgreSQL."
    return [
        pegbox.Command("serve", serving, "pegbox_web.command:serve"),
        pegbox.Command("copy-db", copying, "pegbox_web.command:copy_db"),
    ]
