"""From Python functions to object code. This is the only package that imports Numba.

`specialise` rewrites each function for the constants it is called with. Every operation that is
left becomes a `sites.Site`, whose meaning comes from `operators`, `containers` and `calls`. Numba
infers the types and lowers control flow and generators; `linker` optimises it all as one module.
"""
