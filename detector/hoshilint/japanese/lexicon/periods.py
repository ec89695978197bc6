"""A pattern for each entry of periods.toml, which says what it is for."""

import re

from hoshilint.common.patterns import deferred
from hoshilint.japanese.lexicon.tables import any_of, load

_tables = load("periods.toml")
_words = {name: any_of(words.split()) for name, words in _tables["words"].items()}
_patterns = {
    name: re.sub("<([a-z]+)>", lambda listed: _words[listed[1]], source) for name, source in _tables["patterns"].items()
}

TIMING = {name: deferred(source) for name, source in (_words | _patterns).items()}
