"""Chess for pegbox. Every command imports `plugin`, so nothing is imported here."""
