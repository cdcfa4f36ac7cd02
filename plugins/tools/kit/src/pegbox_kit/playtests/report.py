"""The findings as one HTML page."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

from pegbox_kit.playtests import plots, tables
from pegbox_kit.playtests.findings import Findings
from pegbox_kit.playtests.study import Study


def page(title: str, command: str, study: Study, columns: Sequence[Findings]) -> str:
    """A page that stands alone, and says which `command` made it."""
    heading, *rows = ([escape(text) for text in row] for row in tables.table(study, columns))
    table = "<tr><td>" + "".join(f'<th scope="col">{label}' for label in heading[1:])
    for question, *answers in rows:
        table += f'<tr><th scope="row">{question}' + "".join(f"<td>{text}" for text in answers)
    return Template(Path(__file__).with_name("report.html").read_text("utf-8")).substitute(
        title=escape(title),
        command=escape(command),
        table=table,
        notes="".join(f"<p>{escape(note)}" for note in tables.notes(study, columns)),
        sections="\n".join(
            f"<section><h2>{question}</h2><p>{escape(caption)}</p>{plot}</section>"
            for question, caption, plot in _sections(study, columns)
        ),
    )


def _sections(study: Study, columns: Sequence[Findings]) -> Iterator[tuple[str, str, str]]:
    def named(found: Findings, part: str) -> str:
        return f"{found.label}, {part}" if len(columns) > 1 else part

    caption = "The first player's score. The dashed line is a fair share."
    firsts = [(found.label, found.first_player, found.fair) for found in columns]
    if any(found.fair < 1 for found in columns):
        yield "Does moving first pay?", caption, plots.intervals(caption, firsts)
    else:
        caption, alone = "The score of the only side.", [(n, share, None) for n, share, _ in firsts]
        yield "How often does it succeed?", caption, plots.intervals(caption, alone)

    caption = "The share of games that nobody wins or loses."
    draws = [(found.label, found.draws, None) for found in columns]
    yield "How often is it a draw?", caption, plots.intervals(caption, draws)

    caption = "Games by their number of moves."
    lengths = {found.label: found.lengths for found in columns}
    yield "How long is a game?", caption, plots.histograms(caption, lengths)

    caption = "The mean number of legal moves as a game goes on."
    stages = {found.label: found.stages for found in columns}
    yield "How much is there to choose from?", caption, plots.curves(caption, stages)

    caption = f"The score of {study.bot} against other bots. Near the dashed line, luck decides."
    skill = [
        (named(found, rival), found.skill[rival], found.fair)
        for rival in study.rivals
        for found in columns
        if found.skill
    ]
    if skill:
        yield "How much does skill pay?", caption, plots.intervals(caption, skill)

    caption, labels = "The share of each ending.", [found.label for found in columns]
    yield "How do games end?", caption, plots.stacks(caption, labels, tables.endings(columns))
