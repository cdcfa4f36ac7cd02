"""The progress bar that all commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pegbox_cli.streams import printable


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a bar while the block runs, and yield a function that takes the count so far.

    The bar is on standard error, and only if that is a terminal. It leaves nothing behind.
    """
    if not sys.stderr.isatty():
        yield lambda count: None
        return

    from rich import progress as bars  # slow to import
    from rich.console import Console

    count = "{task.completed:,}" + ("" if total is None else " of {task.total:,}")
    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TextColumn(count),
        bars.TimeElapsedColumn() if total is None else bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # piped output must stay in its pipe
    ) as bar:
        task = bar.add_task(printable(description), total=total)
        yield lambda count: bar.update(task, completed=count)
