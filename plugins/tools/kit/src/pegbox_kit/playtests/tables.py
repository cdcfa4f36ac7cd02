"""The findings in words, for the terminal and the report alike."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pegbox_kit.playtests.findings import Findings
from pegbox_kit.playtests.study import Study

_REPETITIVE = 0.8  # the share of distinct games below which the intervals mislead
_MOST_ENDINGS = 6
_MOST_FAULTS = 3


def table(study: Study, columns: Sequence[Findings]) -> list[list[str]]:
    """A heading, then a row for each question with a column for each variant."""
    answers = [dict(_answers(study, findings)) for findings in columns]
    questions = dict.fromkeys(question for column in answers for question in column)
    rows = [[question, *(column.get(question, "") for column in answers)] for question in questions]
    for ending, shares in endings(columns).items():
        rows.append([f"Ends: {ending}", *(f"{share:.0%}" for share in shares)])
    return [["", *(findings.label for findings in columns)], *rows]


def _answers(study: Study, found: Findings) -> Iterator[tuple[str, str]]:
    if found.fair < 1:  # or there is only one side
        yield "First player's score", str(found.first_player)
        yield "  a fair score", f"{found.fair:.0%}"
        yield "  verdict", found.verdict
    yield "Draws", str(found.draws)
    yield "Moves: median (middle 80%)", "{} ({}-{})".format(*map(found.length, (0.5, 0.1, 0.9)))
    yield "Legal moves, mean", f"{found.branching:.1f}"
    for rival, share in found.skill.items():
        yield f"Skill: {study.bot} against {rival}", str(share)
    for seat, share in found.seats.items():
        yield f"Score of {seat}", str(share)
    for seat, mean in found.payoffs.items():
        yield f"Payoff of {seat}", str(mean)


def endings(columns: Sequence[Findings]) -> dict[str, list[float]]:
    """The commonest endings with their share in each variant, and the rest lumped together."""
    every = {e: [c.endings.get(e, 0) for c in columns] for found in columns for e in found.endings}
    ordered = sorted(every, key=lambda ending: -sum(every[ending]))
    kept = {ending: every[ending] for ending in ordered[:_MOST_ENDINGS]}
    if rest := [every[ending] for ending in ordered[_MOST_ENDINGS:]]:
        kept["in other ways"] = [sum(shares) for shares in zip(*rest, strict=True)]
    return kept


def notes(study: Study, columns: Sequence[Findings]) -> Iterator[str]:
    """How to read the table, and when not to trust it."""
    scoring = "A win is one point, and in a draw all sides share it."
    if any(found.payoffs for found in columns):
        scoring = "A game is one point, which the sides share by their payoffs."
    if all(found.fair == 1 for found in columns):
        scoring = "A side that plays alone scores by winning, or by its payoff if it has one."
    yield (
        f"From {study.games:,} games of {study.bot} against itself in each column, and about half "
        f"as many for each row of skill. {scoring} Scores have 95% intervals."
    )
    for found in columns:
        for fault, count in Counter(found.forfeits).most_common(_MOST_FAULTS):
            yield f"{found.label}: {count:,} of the games count as lost by a fault of {fault}"
        if found.distinct < _REPETITIVE * study.games:
            yield (
                f"{found.label}: only {found.distinct} of the games differ, so they show just a "
                "few lines of play. Try --opening 2."
            )
