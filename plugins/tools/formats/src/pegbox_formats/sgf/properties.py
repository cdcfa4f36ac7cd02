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
