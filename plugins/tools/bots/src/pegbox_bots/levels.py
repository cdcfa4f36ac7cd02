"""The built-in bots. Every command imports this module, so the search is imported late."""

from pegbox import Bot, BotSettings, BotType


def _random(settings: BotSettings) -> Bot:
    from pegbox_bots.players import RandomBot

    return RandomBot(settings)


def _easy(settings: BotSettings) -> Bot:
    from pegbox_bots.players import EasyBot

    return EasyBot(settings)


def _medium(settings: BotSettings) -> Bot:
    from pegbox_bots.players import MediumBot

    return MediumBot(settings)


def _strong(settings: BotSettings) -> Bot:
    from pegbox_bots.players import StrongBot

    return StrongBot(settings)


def _learned(settings: BotSettings) -> Bot:
    from pegbox_bots.players import LearnedBot

    return LearnedBot(settings)


def _mcts(settings: BotSettings) -> Bot:
    from pegbox_bots.players import MctsBot

    return MctsBot(settings)


BOT_TYPES = [
    BotType("random", "Plays any legal move", _random),
    BotType("easy", "Plays along, and overlooks things", _easy),
    BotType("medium", "Looks one reply ahead", _medium),
    BotType("strong", "Searches as far as its time allows", _strong),
    BotType("mcts", "Tree search from the rules alone, as a baseline", _mcts, in_menus=False),
    BotType("learned", "Searches with weights from `pegbox train`", _learned, argument="FILE"),
]
