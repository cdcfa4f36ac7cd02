"""Play pegbox games in the browser, alone or with friends."""
