"""The small words that syntax/ knows by name. grammar.toml says what each list is for."""

from hoshilint.japanese.lexicon.tables import load, meanings

_tables = load("grammar.toml")


def _words(name: str) -> frozenset[str]:
    return frozenset(_tables["words"][name].split())


def _suffixes(name: str) -> tuple[str, ...]:
    return tuple(_tables["suffixes"][name].split())


JOINING = meanings(_tables["conjunctions"])
HELPERS = meanings(_tables["helpers"])

AFTER_ADJECTIVE = _words("after_adjective")
AFTER_TE = _words("after_te")
ARISING = _words("arising")
AT_BIRTH = _words("at_birth")
AT_BIRTH_PREFIX = _tables["words"]["at_birth_prefix"]
BECOMING = tuple(_words("becoming"))
BETWEEN = _words("between")
CROSS = _tables["words"]["cross"]
DURING = _words("during")
FREE_PREFIXES = _words("free_prefixes")
HOW = _words("how")
INBORN = _words("inborn")
LASTING = _words("lasting")
OWN_VOICE = _words("own_voice")
PEOPLE = _words("people")
PERSONAL = _words("personal")
PLURALS = _words("plural")
STILL = _words("still")
TOWARD = _words("toward")

DEGREE_SUFFIXES = _suffixes("degrees")
DESTINATION_SUFFIXES = _suffixes("destination")
LAGNA_SUFFIXES = _suffixes("lagna")
TAG_QUESTIONS = _suffixes("tag_question")
TALLY_SUFFIXES = _suffixes("tally")
