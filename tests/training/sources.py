"""The sentences whose facts were labelled by their writers."""

import re
import tomllib
from pathlib import Path

from hoshilint.common.shipped import CORPORA
from tests.accuracy.scoring import load
from tests.japanese import combinations
from tests.japanese.notation import CLAIM
from tests.training.examples import example

SENTENCES = Path(__file__).with_name("sentences")
# These families are never trained on, so that the referee's thresholds can be chosen on them.
VALIDATION = ("sf-", "tg-", "th-", "ua-", "ub-", "uc-", "ud-", "ue-", "uf-")

_NAMES = {"in_house": "in", "in_sign": "sign", "cusp_sign": "cusp", "retrograde": "retro", "empty_house": "empty"}
_DIGNITIES = {"exaltation": "exalted", "fall": "debilitated", "domicile": "own_sign"}
_SEED = 7  # The tests of the combinations use others.


def labelled():
    """Each text with its labels and its tradition."""
    yield from written()
    for case in [*load("earlier-rounds"), *load("acceptance")]:
        if "report" not in case["tags"] and not case.get("family", "").startswith(VALIDATION):
            yield case["text"], " ".join(case["facts"]), case.get("school", "western")
    for text, claims, tradition in _wordings():
        if "unparsed" not in claims and "maybe:" not in claims:
            yield text, " ".join(map(_as_label, claims.split())), tradition


def examples():
    """The network never reads a table."""
    return [example(*case) for case in labelled() if "|" not in case[0]]


def written():
    for path in sorted(SENTENCES.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("# "):
                labels, tradition = line[4:], "jyotish" if line[2] == "J" else "western"
            else:
                yield line.replace("\\n", "\n"), labels, tradition


def _wordings():
    for path in sorted((CORPORA / "wordings").glob("*.toml")):
        for family in tomllib.loads(path.read_text(encoding="utf-8"))["family"]:
            for text in (*family.get("wordings", ()), *family.get("misses", ())):
                yield text, family["claims"], family.get("tradition", "western")
    for construction in combinations.CONSTRUCTIONS:
        for text, claims in combinations.cases(construction, rounds=6, seed=_SEED):
            yield text, claims, "western"


def _as_label(written):
    """From the notation of corpora/wordings/."""
    claim = CLAIM.fullmatch(written)
    name, parts = claim["relation"], re.sub(",(begins|ends)$", "", claim["parts"]).split(",")
    if name == "dignity":
        name, parts = _DIGNITIES.get(parts[1], name), parts[:1]
    elif name == "in_house" and parts[-1].startswith("from:"):
        name, parts = "in_from", [parts[0], parts[-1].removeprefix("from:"), parts[1]]
    elif name in ("rules", "drishti", "cusp_sign"):
        parts = parts[:2]
    return f"{'~' if claim['source'] else claim['marks']}{_NAMES.get(name, name)}({','.join(parts)})"
