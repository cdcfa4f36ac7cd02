"""From the property RU to a game's options, and back."""

from attrs import evolve

import pegbox
from pegbox_formats.loading import to_match
from pegbox_formats.record import GO, GOMOKU, Record

# For each of Go's rule sets, how values of RU begin. The first is the one that is written.
RULE_SETS = {
    "japanese": ("Japanese", "japan", "jp", "日本"),
    "korean": ("Korean", "korea", "kr", "한국", "韩国"),
    "chinese": ("Chinese", "china", "cn", "中国", "中國"),
    "aga": ("AGA", "american", "bga", "french"),
    "new-zealand": ("NZ", "new zealand", "new-zealand", "new_zealand", "newzealand"),
    "ing": ("GOE", "ing", "应氏", "應氏"),
    "tromp-taylor": ("Tromp-Taylor", "tromp"),
}


def options_of_rule(game: str, rule: str) -> dict[str, object]:
    """The options that a value of `RU` implies."""
    if game == GOMOKU and rule.isdecimal():  # the bit mask of the Gomocup protocol
        return {"overline": int(rule[-1]) % 2 == 0}
    if game == GO:
        for ruleset, names in RULE_SETS.items():
            if rule.lower().startswith(tuple(map(str.lower, names))):
                return {"ruleset": ruleset}
    return {}


def nearest_rule(record: Record) -> tuple[str, dict[str, object]]:
    """The value of `RU` for a record, and the options that a reader will take it for.

    The value that the record came with stays if it still fits.
    """
    own = "".join(record.start.properties.get("RU", [])[:1])
    if record.game == GOMOKU:
        usual = "0" if record.options["overline"] else "1"
        fits = options_of_rule(GOMOKU, own) == options_of_rule(GOMOKU, usual)
        return own if fits else usual, {}
    if record.game != GO:
        return "", {}

    ruleset = _nearest_rule_set(record)
    defaults = _defaults(ruleset)
    implied = {name: defaults[name] for name in ("supply", "scoring", "ko")}
    if not record.territory:
        implied["agree_dead"] = defaults["agree_dead"]
    if record.options["ruleset"] != ruleset and _ends_otherwise(record, ruleset):
        if ruleset == "japanese" and record.options["ruleset"] not in RULE_SETS:
            return "", implied  # without RU, a record is read by the leaflet
        implied["ruleset"] = ruleset
    fits = bool(own) and options_of_rule(GO, own).get("ruleset", "japanese") == ruleset
    return own if fits else RULE_SETS[ruleset][0], implied


def _defaults(ruleset: str) -> dict[str, object]:
    return dict(pegbox.load(GO, ruleset=ruleset).options)


def _nearest_rule_set(record: Record) -> str:
    options = record.options
    ruleset = str(options["ruleset"])
    if ruleset in RULE_SETS and _defaults(ruleset)["scoring"] == options["scoring"]:
        return ruleset
    if options["scoring"] == "territory":
        return "japanese"
    return "tromp-taylor" if options["ko"] == "superko" else "chinese"


def _ends_otherwise(record: Record, ruleset: str) -> bool:
    """Whether a finished game has another outcome under a rule set, as a seki may give it."""
    if not record.is_played_out:
        return False
    try:
        own, other = (
            to_match(evolve(record, options=record.options | change), {}).outcome
            for change in ({}, {"ruleset": ruleset})
        )
    except pegbox.PegboxError:
        return True
    return own != other
