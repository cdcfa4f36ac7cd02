"""What SGF's properties are called."""

from pegbox_formats.record import GO, GOMOKU, OTHELLO

GAMES = {"1": GO, "2": OTHELLO, "4": GOMOKU}
TAGS = {
    "EV": "Event",
    "RO": "Round",
    "DT": "Date",
    "PC": "Site",
    "GN": "Title",
    "BR": "BlackRank",
    "WR": "WhiteRank",
    "BT": "BlackTeam",
    "WT": "WhiteTeam",
    "AN": "Annotator",
    "SO": "Source",
    "CP": "Copyright",
    "ON": "Opening",
}
SETUP = {"AE": None, "AB": 0, "AW": 1}
# These are written afresh from the match. Any other property is carried along as it stands.
UNDERSTOOD = {
    *TAGS,
    *SETUP,
    "AP",
    "B",
    "C",
    "CA",
    "FF",
    "GM",
    "KM",
    "PB",
    "PL",
    "PW",
    "RE",
    "SZ",
    "W",
}

_AREA_RULES = ("chinese", "cn", "aga", "nz", "new zealand", "goe", "ing", "tromp", "french", "bga")


def options_of_rule(game: str, rule: str) -> dict[str, object]:
    """The options that a value of `RU` implies."""
    if game == GOMOKU and rule.isdecimal():  # the bit mask of the Gomocup protocol
        return {"overline": int(rule[-1]) % 2 == 0}
    if game == GO:
        return {
            "scoring": "area" if rule.lower().startswith(_AREA_RULES) else "territory",
            "ko": "superko" if rule.lower().startswith("tromp") else "simple",
        }
    return {}
