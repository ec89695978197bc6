"""Texts that the grammar reads in known ways, and fake readers."""

import json
import re

from tests.review.support import CHART, RIGHT, WRONG

__all__ = ["CHART", "RIGHT", "WRONG"]

UNREAD = "金星は3ハウスとほにゃららします。"
# The grammar finds nothing here.
UNSEEN = "金星の住所は三丁目です。"
NONE = {"passage": 1, "relation": "none"}


def venus_in(house, quote="金星", passage=1, **more):
    return {"passage": passage, "quote": quote, "relation": "in_house", "subject": "venus", "house": house} | more


def numbered(prompt):
    return [json.loads(words) for words in re.findall(r"^\[\d+\] (.*)$", prompt, re.MULTILINE)]


class Says:
    """Gives the same reply to every prompt, and keeps the prompts."""

    def __init__(self, *items):
        self.reply, self.prompts = json.dumps(items), []

    def __call__(self, prompt):
        self.prompts.append(prompt)
        return self.reply


def in_the_third(prompt):
    """For `--reader`."""
    return json.dumps([venus_in(3)])


def denies_all(prompt):
    return json.dumps([NONE | {"passage": number} for number, _ in enumerate(numbered(prompt), 1)])


def loud(result):
    return [(f.severity, f.reader, f.disputed) for f in result.findings if f.severity != "info"]
