"""The referee of words: all that the bot sends is translated, and within Discord's limits."""

import re
from zoneinfo import available_timezones

from bot import i18n

BUTTON, TEXT, LABEL = 2, 10, 18
# The most characters in each field that a player reads. A few depend on the kind of component.
LIMITS = {"content": 2000, "label": 100, "placeholder": 150, "description": 100, "title": 45}
LIMITS |= {"name": 100}
OWN_LIMITS = {(BUTTON, "label"): 80, (LABEL, "label"): 45, (TEXT, "content"): 4000}
ALT_TEXT, WHOLE_CARD = 1024, 4000
# What is typed, links, mentions, and the names of files and zones are the same in any language.
_UNTRANSLATED = r"(?<!`)`[^`\n]+`(?!`)|https?://\S+|<[^<>\n]+>|\S+\.(?:txt|csv|gif|png)"
_WORD = re.compile(r"[A-Za-z]*[a-z]{2}[A-Za-z]*")


class Proofreader:
    """Reads a run in the made-up language, where any Latin word is English."""

    def __init__(self, backend, typed):
        self.texts_read, self._backend, self._requests_read = 0, backend, 0
        self._allowed = set(_WORD.findall(" ".join([*typed, *i18n.NAMES.values()])))
        self._zones = available_timezones()

    def objections(self):
        """List what is wrong with the requests that were made since the last call."""
        requests = self._backend.http_requests[self._requests_read :]
        self._requests_read += len(requests)
        sent = (each.json for each in requests if not each.path.endswith("/commands"))
        return list(dict.fromkeys(fault for body in sent for fault in self.faults(body)))

    def faults(self, body):
        texts = list(_texts(body))
        self.texts_read += len(texts)
        for said, limit in texts:
            if len(said) > limit:
                yield f"over {limit} characters: {said!r}"
            if english := self._english(said):
                yield f"English left over, {english}, in {said[:300]!r}"
        if sum(len(said) for said, limit in texts if limit == WHOLE_CARD) > WHOLE_CARD:
            yield f"a card of over {WHOLE_CARD} characters: {texts[0][0]!r}"

    def _english(self, said):
        said = re.sub(_UNTRANSLATED, " ", said).replace("\\_", "_")
        said = re.sub(r"\w+(?:/[\w-]+)+", lambda name: name[0] * (name[0] not in self._zones), said)
        return sorted(set(_WORD.findall(said)) - self._allowed)


def _texts(part):
    """Yield each text in a request that a player can read, with its limit."""
    if isinstance(part, list):
        for each in part:
            yield from _texts(each)
    elif isinstance(part, dict):
        for field, value in part.items():
            if not isinstance(value, str):
                yield from _texts(value)
            elif field == "description" and ("media" in part or "filename" in part):
                yield value, ALT_TEXT
            elif field in LIMITS:
                yield value, OWN_LIMITS.get((part.get("type"), field), LIMITS[field])
