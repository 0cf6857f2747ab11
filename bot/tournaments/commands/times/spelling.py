"""Rewriting the many ways to say a day and a time as a few plain English ones."""

import re

from dateutil import parser

from bot import i18n
from bot.context import Refusal
from engine.text import normalised

WORDS = parser.parserinfo()
_WEEKDAYS = {
    kanji: f" {names[0].lower()} "
    for kanji, names in zip("月火水木金土日", WORDS.WEEKDAYS, strict=True)
}
_REPEATS = r"\bevery week\b|\b(?:every|each|weekly(?: from)?)\b|毎週|(?<!\bto)(?<=[a-z]day)s\b"
# What we would read as English, but a speaker may mean otherwise: `mar` is Tuesday, `et` is "and",
# `on` is ten, `d` is minutes, `h` is days, and `min` is Sunday.
_FALSE_FRIENDS = {
    "fr": r"\b(?:mar|et)\b",
    "es": r"\b(?:mar|central)\b",
    "tr": r"\bon \d|\d ?d\b",
    "id": r"^\d+ ?h$|\.\d\d ?min\b",
}
# In order.
_SPELLINGS = {
    r"[~〜–—]|から| (?:to|until|till) ": "-",
    r"-? ?(?:開始|スタート)$|[-に]$|まで$| ?o'?clock\b": "",
    r"\bnoon\b|\bmidday\b|正午": " 12:00",
    r"\bmidnight\b|真夜中": " night 0:00 ",
    r"\b([ap])\.m\.?|(?<=\d)([ap])\.m\.?": r"\1\2m",
    r"(?<![\d:/-])(\d\d?)\.?(\d\d ?[ap]m)\b": r"\1:\2",
    r"(?<![\d.:/])(\d\d?)\.([0-5]\d) ?h\b": r"\1:\2",
    # `05.03` is a date, and so is not read alone. `20.00` and `20.30` can only be times.
    r"(?<![\d.:/])(0?[1-9]|[12]\d|3[01])\.(0[1-9]|1[0-2])(?![\d.:/])": r"\1/\2",
    r"(?<![\d.:/])(\d\d?)\.([0-5]\d)(?![\d.:/])": r"\1:\2",
    r"\b(\d\d?) ?h ?(\d\d)\b(?![:/.])": r"\1:\2",
    r"\b(\d\d?) ?h\b|\bat (1[3-9]|2\d)$": r"\1\2:00",
    r"時半": ":30",
    r"時 ?(\d)分": r":0\1",
    r"時 ?(\d\d)(?:分|$)": r":\1",
    r"時(?!間)": ":00",
    r"\btonight|今夜|今晩": " today night ",
    r"今日|本日|きょう": " today ",
    r"明後日|あさって|\bday after tomorrow\b": " +2 ",
    r"明日|あした|あす|\btmrw?\b": " tomorrow ",
    r"\bin (\d\d?) days?\b|(\d\d?)日後": r" +\1\2 ",
    r"来週|\bnext week\b": " next-week ",
    # 午前12時 and 午後12時 are noon to some and midnight to others, so they stay unread.
    r"午前(?!の? ?12:)|朝|(?<![a-z\d])am(?= ?\d\d?:)": " morning ",
    r"午後(?!の? ?12:)|夕方|\bevening\b|(?<![a-z\d])pm(?= ?\d\d?:)": " afternoon ",
    r"深夜の? ?([1-5]:\d\d)": r" night \1am",
    r"深?夜|晩": " night ",
    r"\b(tue|wed|thu)(?:s|r|rs)\b": r"\1",
    **{rf"\(?{kanji}曜日?\)?|\({kanji}\)": day for kanji, day in _WEEKDAYS.items()},
    r"(\d)日": r"\1th ",
    **{
        rf"(?<!\d)0?{number}月": f" {names[0].lower()} "
        for number, names in enumerate(WORDS.MONTHS, 1)
    },
    **_WEEKDAYS,
    r"(?<=\d)t(?=\d)|\b(?:at|on|this|the|of|from)\b|\bin(?= the )|今週|[,、の年()@]": " ",
    r"(?<=[a-z])\.": " ",
}


def knows_the_language() -> bool:
    """Say whether we can read a time in the words of the language being spoken."""
    return i18n.language.get() in ("en", "ja")


def has_false_friend(words: str) -> bool:
    pattern = _FALSE_FRIENDS.get(i18n.language.get())
    return bool(pattern and re.search(pattern, words))


def unreadable() -> Refusal:
    if not knows_the_language():
        # Translators: Keep the three examples as they are, since they are typed.
        return Refusal(
            "I could not read `start`. Write it in digits, such as `20:00`, `15.05 20:00` with the "
            "day first, or `30m` for a wait in minutes. Or send `/tournament` with no options, and "
            "pick the day and the time from the menus of a new tournament's card."
        )
    # Translators: Only English and Japanese show this. Keep the examples as they are.
    return Refusal(
        "I could not read all of `start`. Give a time, with a day if you like, such as `20:00`, "
        "`tomorrow 20:00`, `friday 8pm` or `May 1 8pm`, or a wait, such as `30m` or `2h`."
    )


def repeats(typed: str) -> bool:
    """Say whether it means every week, as `every friday 8pm` does."""
    return without_repeats(typed)[1]


def without_repeats(typed: str) -> tuple[str, bool]:
    """Drop the words for "every week", and what a pasted suggestion has after its dot."""
    words, count = re.subn(_REPEATS, " ", normalised(typed).lower().partition("·")[0])
    return " ".join(words.split()), bool(count)


def has_weekday(words: str) -> bool:
    return any(WORDS.weekday(word) is not None for word in words.split())


def is_japanese(words: str) -> bool:
    return bool(re.search("[ぁ-ヿ一-鿿]", words))


def plain(words: str) -> str:
    for pattern, spelling in _SPELLINGS.items():
        words = re.sub(pattern, spelling, words)
    return " ".join(words.split())
