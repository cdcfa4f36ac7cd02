"""From a Python function to LLVM's assembly text. Nothing here needs LLVM itself.

The compiler runs the function's syntax tree on `values` that stand for what is not known yet, and
writes down each step that it cannot take at once. Calls and generators are unfolded in place. A
whole number carries the range that it can lie in, and gets as many words as that range needs.

In the order to read it: `values`, `ir`, `integers`, `structure` and `flow`; then what operations
mean (`operators`, `comparisons`, `sequences`, `records`, `builtins`); then the walk over the tree
(`expressions`, `callers`, `statements`, `functions`, `routines`), which `program` begins. `verbs`,
`lanes`, `framework` and `packing` give quicker forms of the core's own code.
"""
