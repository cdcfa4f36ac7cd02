"""The searches. `alphabeta`, `tree`, `playout` and `listing` are written so that they compile."""
