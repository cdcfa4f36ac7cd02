"""What this plugin offers. Every command imports this module, so it stays light."""

import pegbox


@pegbox.hookimpl
def pegbox_commands() -> list[pegbox.Command]:
    summary = "Play in the browser, alone or with friends."
    return [pegbox.Command("serve", summary, "pegbox_web.command:serve")]
