"""Plain Python that is compiled in place of built-ins, and of core code that suits only Python."""


class InexactError(Exception):
    """Raised by a substitute that cannot give Python's result. Callers see a `CompileError`."""
