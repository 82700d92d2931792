"""Text reduced to how it looks, by Unicode's data on confusable characters (UTS 39)."""

import unicodedata
from functools import cache

import regex
from confusable_homoglyphs.confusables import confusables_data
from opencc import OpenCC

# Spaces, punctuation, invisible characters and accents. Kana's voicing marks are no accents.
_INSIGNIFICANT = regex.compile(
    r"(?V1)[^\p{L}\p{M}\p{N}\p{Extended_Pictographic}]|\p{DI}|[\p{Inherited}--[\u3099\u309a]]"
)


def skeleton(text: str) -> str:
    """The same for texts that a reader could take for each other. It is not for display.

    Case, width, accents, spaces, punctuation and traditional characters make no difference.
    """
    simplified = _simplifier().convert(unicodedata.normalize("NFKC", text))
    latin = "".join(map(_latin_if_possible, unicodedata.normalize("NFD", simplified)))
    # Some pairs meet only in capitals (I and l), and some only in small letters (m and rn).
    folded = _prototype(_prototype(latin.upper()).casefold())
    return _INSIGNIFICANT.sub("", unicodedata.normalize("NFD", folded))


def _latin_if_possible(character: str) -> str:
    """Cyrillic's small ve is like no Latin letter, but must go where its capital goes: to B."""
    looks = _prototype(character), _prototype(character.swapcase())
    return next(filter(str.isascii, looks), character)


def _prototype(text: str) -> str:
    return text.translate(_prototypes())


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways, so a prototype is the one with most look-alikes."""
    alike = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in confusables_data.items()
    }

    def rank(text: str) -> tuple[int, bool, int, str]:
        return -len(alike[text]), not text.isalnum(), -len(text), text

    return {ord(text): min(text, *alike[text], key=rank) for text in alike if len(text) == 1}


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")
