"""Decide what a sonnet is to be: its shelf, scheme, subject, cast, scene and manner."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from generator.errors import GeneratorError
from generator.forger.manner import Manner, draw_manner
from generator.forger.stock import Stock
from generator.forger.subjects import find_subject
from generator.forger.traits import PERSONS, TENSES, Trait
from generator.shelves import SHELVES

SCHEMES = {
    "english": ("abab cdcd efef gg",),
    "italian": ("abba abba cdcd ee", "abba abba cddc ee", "abba abba cdcd cd", "abba abba cdec de"),
    "spenserian": ("abab bcbc cdcd ee",),
}
# Chances on the Renaissance, Romantic, Victorian and Modern shelves.
_SCHEME_ODDS = ((72, 16, 12), (36, 60, 4), (26, 72, 2), (45, 53, 2))
_CAST_ODDS = {
    Trait.ME: (20, 30, 28, 30),
    Trait.ME | Trait.THOU: (46, 34, 30, 10),
    Trait.ME | Trait.YOU: (8, 0, 8, 22),
    Trait.ME | Trait.SHE: (16, 10, 10, 8),
    Trait.ME | Trait.HE: (9, 9, 9, 9),
    Trait.ME | Trait.WE: (2, 4, 5, 5),
    Trait.WE: (2, 5, 7, 8),
    Trait(0): (0, 12, 6, 9),
}
_PAST_TENSE = 0.3
# A poem keeps to one time of day, one part of the year and one kind of weather.
_SCENES = (
    (Trait.DAWN | Trait.DAY, Trait.DUSK | Trait.NIGHT),
    (Trait.SPRING | Trait.SUMMER, Trait.AUTUMN | Trait.WINTER),
    (Trait.CALM, Trait.STORM),
)
_SCENE_SHARPNESS = 12

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Plan:
    shelf: str
    scheme: str
    rhymes: str
    subject: str
    subject_terms: tuple[int, ...]
    favoured: Trait
    barred: Trait
    manner: Manner


def make_plan(
    stock: Stock,
    rng: np.random.Generator,
    shelf: str | None,
    subject: str | None,
    scheme: str | None,
) -> Plan:
    """Choose at random whatever is not given. Giving what would be chosen changes nothing."""
    draws = rng.random(6 + len(_SCENES))
    shelf = shelf or _pick(dict.fromkeys(SHELVES, 1), draws[0])
    if shelf not in SHELVES:
        raise GeneratorError(f"There is no shelf “{shelf}”. Choose from {', '.join(SHELVES)}.")
    period = list(SHELVES).index(shelf)
    scheme = scheme or _pick(dict(zip(SCHEMES, _SCHEME_ODDS[period], strict=True)), draws[1])
    if scheme not in SCHEMES:
        raise GeneratorError(f"There is no scheme “{scheme}”. Choose from {', '.join(SCHEMES)}.")
    subject = (subject or "").strip() or stock.vocabulary[
        stock.subjects[_draw(stock.subject_odds[:, period], draws[2])]
    ]
    cast = _pick({cast: odds[period] for cast, odds in _CAST_ODDS.items()}, draws[4])
    tense = Trait.PAST if draws[5] < _PAST_TENSE else Trait.NOW
    terms = find_subject(stock, subject)
    return Plan(
        shelf=shelf,
        scheme=scheme,
        rhymes=_pick(dict.fromkeys(SCHEMES[scheme], 1), draws[3]),
        subject=subject,
        subject_terms=terms,
        favoured=cast & ~Trait.ME or cast,  # "I" needs no help where it has company
        barred=(PERSONS | TENSES) ^ (cast | tense | Trait.IT | Trait.THEY)
        | _other_scenes(stock, terms, draws[6:]),
        manner=draw_manner(rng, italian=scheme == "italian"),
    )


def _other_scenes(stock: Stock, terms: tuple[int, ...], draws: np.ndarray) -> Trait:
    """The scenes that the poem must keep out of. Those far from its subject are the likelier."""
    subject = stock.topics[list(terms)].mean(axis=0)
    named = np.bitwise_or.reduce(stock.term_traits[list(terms)])
    barred = Trait(0)
    for scenes, draw in zip(_SCENES, draws, strict=True):
        if unnamed := [scene for scene in scenes if not scene.value & named]:
            nearness = np.array([stock.topic_of(scene) @ subject for scene in unnamed])
            barred |= unnamed[_draw(np.exp(-_SCENE_SHARPNESS * nearness), draw)]
    return barred


def _pick(odds: dict[T, int], draw: float) -> T:
    return list(odds)[_draw(np.array(list(odds.values())), draw)]


def _draw(odds: np.ndarray, draw: float) -> int:
    totals = np.cumsum(odds, dtype=np.float64)
    return int(totals.searchsorted(draw * totals[-1], "right"))
