"""Markov poems, rhyme and metre, in plain Python.

>>> import generator
>>> poem = generator.compose("press", poet="shakespeare", seed=18)
>>> len(poem.lines)
14
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from generator.errors import GeneratorError
from generator.poem import Poem

if TYPE_CHECKING:
    from generator.corpus import Corpus
    from generator.levels import compose
    from generator.metre import is_pentameter, scan
    from generator.rhyme import rhyme_scheme, rhymes
    from generator.verse import built_in, holds_real_line, poets

# Raise a level's version whenever a seed would give another poem, so that figures never mix.
VERSIONS = {"unigram": "1", "bigram": "1", "press": "1", "forger": "2"}
LEVELS = tuple(VERSIONS)

__all__ = [
    "LEVELS",
    "VERSIONS",
    "Corpus",
    "GeneratorError",
    "Poem",
    "built_in",
    "compose",
    "holds_real_line",
    "is_pentameter",
    "poets",
    "rhyme_scheme",
    "rhymes",
    "scan",
]

# These load numpy or the dictionary, which a web process that only deals poems never needs.
_HOMES = {
    "Corpus": "corpus",
    "built_in": "verse",
    "compose": "levels",
    "holds_real_line": "verse",
    "is_pentameter": "metre",
    "poets": "verse",
    "rhyme_scheme": "rhyme",
    "rhymes": "rhyme",
    "scan": "metre",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'generator' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"generator.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
