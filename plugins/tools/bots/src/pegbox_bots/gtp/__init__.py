"""The Go Text Protocol, both ways: our bots as an engine, and an outside engine as a bot."""
