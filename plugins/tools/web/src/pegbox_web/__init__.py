"""Pegbox in the browser. Its public face is `pegbox serve` and the HTTP API."""
