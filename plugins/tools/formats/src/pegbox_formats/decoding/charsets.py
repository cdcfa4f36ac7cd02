"""The encodings that old records are in, and what is usual and what is odd in each."""

# ruff: noqa: RUF001

import re
import unicodedata
from collections.abc import Callable

from attrs import frozen

_HIGH = r"[^\x00-\x7f]"
_NOT_ASCII = re.compile(_HIGH)
_IN_A_LATIN_WORD = re.compile(rf"(?<=[A-Za-z]){_HIGH}{{1,2}}(?=[a-z])|(?<=[a-z]){_HIGH}(?!{_HIGH})")
_CYRILLIC_WORD = re.compile(
    r"(?<![^\W\d])(?![ЪЫЬъыь])(?:[А-ЯЁЄІЇҐ]?[а-яёєіїґ]*+|[А-ЯЁЄІЇҐ]++)(?![^\W\d])|[«»№–—…“”„]"
)
_ODD_IN_THE_WEST = re.compile(
    rf"(?<={_HIGH}{{2}}){_HIGH}|(?<=[a-zß-ÿ])[À-ÖØ-Þ]|(?<![A-Za-z])[À-ÿ]{{2}}(?![A-Za-z])"
    r"|[ƒ†‡ˆ‰‹›˜™¤¦¨¬\xad¯±µ¶¸¹¾÷ÐÝŸ‚]"
)
# In a syllable's letters: a y-sound after d, t or a tense consonant; a glide before a rare ending
_ODD_SYLLABLE = re.compile(
    "[\u1101\u1103\u1104\u1108\u110a\u110d\u1110][\u1163\u1164\u1167\u1168\u116d\u1172]"
    "|[\u1163\u1164\u1168\u116a-\u116d\u116f-\u1172\u1174][\u11ad\u11ae\u11b0-\u11ba\u11bd-\u11c2]"
)

# The commonest characters of names, those of champions, and those of words that describe a game.
_JAPANESE = (
    "田藤山野川木井村本中小佐原大島高松谷沢橋崎岡上下石吉林森内伊加久宮西東北平口鈴渡辺斎清水池"
    "長坂阿部前後近遠青福三浦竹金和子郎太一雄夫美治正彦樹"
    "趙勲光武英海峰栄男秀行呉源実依紀基張羽根直尾紳敬吾結城聡因坊策道丈力遼芝虎丸裕"
    "黒白番勝負目半段級初先手局棋碁戦第回名人院日年月期決"
    "のはにをがでとしいますたるなかてっ"
)
_SIMPLIFIED = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏"
    "苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金江伟明华文国志小强军平海龙"
    "柯洁古力常昊聂卫晓春俞斌孔杰时越连笑廷韦星辜豪浩檀维嘉邱峻毅飞芮申朴昌世"
    "黑白胜负棋围段级先手局盘中子目赛第届轮战杯好"
)
_TRADITIONAL = (
    "陳林黃張李王吳劉蔡楊許鄭謝洪郭邱曾廖賴徐周葉蘇莊呂江何蕭羅高潘簡朱鍾彭游詹胡施沈余盧梁趙"
    "明文志俊家宏建美雅婷"
    "黑白勝負棋圍段級先手局盤中子目賽第屆輪戰盃好著"
)
_CHINESE = _SIMPLIFIED + _TRADITIONAL  # GBK holds both scripts
_KOREAN = (
    "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하"
    "민수영준현지진성호우재훈희은동상승원석철"
    "흑불계집반단급바둑국대기제회선패착덤"
)


def _rare_outside(codec: str, *everyday: tuple[int, int]) -> Callable[[str], int]:
    """East Asian standards keep punctuation and everyday characters in ranges of their own."""

    def count(text: str) -> int:
        codes = (int.from_bytes(c.encode(codec, "ignore")) for c in _NOT_ASCII.findall(text))
        rare = sum(not any(low <= code <= high for low, high in everyday) for code in codes)
        return rare + len(_IN_A_LATIN_WORD.findall(text))

    return count


def _odd_in_korean(text: str) -> int:
    """EUC-KR gives the same codes to syllables that no word has as GBK to everyday characters."""
    return _RARE_IN_EUC_KR(text) + len(_ODD_SYLLABLE.findall(unicodedata.normalize("NFD", text)))


def _odd_in_cyrillic(text: str) -> int:
    strays = len(_NOT_ASCII.findall(_CYRILLIC_WORD.sub("", text)))
    has_no_word = re.search(f"{_HIGH}{{2}}", text) is None
    return (strays + 1) // 2 + has_no_word + len(_IN_A_LATIN_WORD.findall(text))


def _odd_in_the_west(text: str) -> int:
    return len(_ODD_IN_THE_WEST.findall(text))


@frozen
class Charset:
    """An encoding, as one language uses it.

    Attributes:
        name: what users call it.
        model: chardet's name for it.
        count_odd: how many characters of a text are rare, or no part of a likely word.
        familiar: characters that records are full of.
        handicap: what it loses for being seldom used.
    """

    name: str
    model: str
    count_odd: Callable[[str], int]
    familiar: str = ""
    handicap: float = 0.0


_ODD_IN_SHIFT_JIS = _rare_outside("cp932", (0x8140, 0x8396), (0x889F, 0x9872))
_ODD_IN_EUC_JP = _rare_outside("euc_jp", (0xA1A1, 0xA5F6), (0xB0A1, 0xCFD3))
_ODD_IN_GBK = _rare_outside("gb2312", (0xA1A1, 0xA3FE), (0xB0A1, 0xD7F9))
_ODD_IN_BIG5 = _rare_outside("cp950", (0xA140, 0xC67E))
_RARE_IN_EUC_KR = _rare_outside("euc_kr", (0xA1A1, 0xA4FE), (0xB0A1, 0xC8FE))

CHARSETS = {
    "cp1252": Charset("cp1252 (Western)", "cp1252", _odd_in_the_west),
    "cp932": Charset("shift_jis (Japanese)", "cp932", _ODD_IN_SHIFT_JIS, _JAPANESE),
    "euc_jp": Charset("euc-jp (Japanese)", "euc_jis_2004", _ODD_IN_EUC_JP, _JAPANESE, 1.0),
    "gb18030": Charset("gbk (Simplified Chinese)", "gb18030", _ODD_IN_GBK, _CHINESE),
    "cp950": Charset("big5 (Traditional Chinese)", "big5hkscs", _ODD_IN_BIG5, _TRADITIONAL, 0.5),
    "cp949": Charset("euc-kr (Korean)", "cp949", _odd_in_korean, _KOREAN),
    "cp1251": Charset("cp1251 (Cyrillic)", "cp1251", _odd_in_cyrillic),
    "koi8-r": Charset("koi8-r (Cyrillic)", "koi8-r", _odd_in_cyrillic, handicap=1.0),
    "cp866": Charset("cp866 (Cyrillic)", "cp866", _odd_in_cyrillic, handicap=1.5),
}
"""By the name of Python's codec."""
