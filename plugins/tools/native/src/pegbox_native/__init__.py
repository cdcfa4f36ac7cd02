"""Runs the Python rules of pegbox games as machine code."""
