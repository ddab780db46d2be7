"""The forger: a Markov chain over real verse whose state knows metre and grammar.

>>> len(forge(seed=1, subject="the sea", effort=1).lines)
14
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from generator import VERSIONS
from generator.avoiding import Avoided, Said
from generator.errors import GeneratorError
from generator.forger.plan import SCHEMES, make_plan
from generator.forger.record import chosen, write_lines, write_runs
from generator.forger.search import searches
from generator.forger.stock import stock
from generator.poem import Poem, Record
from generator.screen import offences

__all__ = ["DEFAULT_EFFORT", "MAX_EFFORT", "SCHEMES", "forge"]

DEFAULT_EFFORT, MAX_EFFORT = 6, 10


def forge(
    *,
    seed: int,
    shelf: str | None = None,
    subject: str | None = None,
    scheme: str | None = None,
    effort: int = DEFAULT_EFFORT,
    avoid: Said | Iterable[str] = (),
) -> Poem:
    """Forge a sonnet. The seed chooses the shelf, subject and scheme where they are not given.

    No line will be, begin with or end with any text to `avoid`.
    """
    if not isinstance(effort, int) or not 1 <= effort <= MAX_EFFORT:
        raise GeneratorError(f"“effort” must be a whole number from 1 to {MAX_EFFORT}.")
    rng = np.random.default_rng([abs(seed), seed < 0])
    plan = make_plan(stock(), rng, shelf, subject, scheme)
    settings: dict[str, Any] = {"shelf": plan.shelf, "subject": plan.subject, "scheme": plan.scheme}
    avoided = Avoided(avoid)
    for offers, steps in searches(stock(), plan, rng, effort, avoided):
        choices = chosen(offers, steps)
        lines = write_lines(stock(), choices)
        # Screened lines can still join into a phrase that is not fit for school.
        if not offences(" ".join(lines)):
            runs = Record(partial(write_runs, stock(), choices, lines))
            settings |= {"effort": effort} | ({"avoid": list(avoided.met)} if avoided.met else {})
            return Poem(lines, "forger", seed, VERSIONS["forger"], settings, runs)
    raise GeneratorError(f"The forger found too few rhymes for “{plan.subject}”. Try another seed.")
