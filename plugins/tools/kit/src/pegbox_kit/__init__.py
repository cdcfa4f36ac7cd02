"""Start, check and playtest your own pegbox game."""
