import numpy as np
import pytest

from forging.originals import Originals
from forging.text import Text
from forging.verse import Line

LEARNED = ["the kettle sings alone"]
OTHERS = ["The self-same kettle, lov’d by all", "“A door that no one", "opens in the rain.”"]


@pytest.mark.parametrize(
    ("forged", "copied"),
    [
        ("the selfsame kettle loved by all", True),
        ("the selfsame kettle loved by none", False),
        ("and door that no one opens in the dark", True),
        ("and door that no one opens in a dark", False),
        ("at dusk the kettle sings alone again", True),
        ("at dusk the kettle sings again", False),
    ],
)
def test_a_copy_is_found_in_any_real_verse_however_it_is_spelled(forged, copied):
    split = [tuple(line.split()) for line in [*LEARNED, forged]]
    both = Text.of([Line(words, ("",) * len(words)) for words in split])
    originals = Originals(both.without(np.array([False, True])), LEARNED + OTHERS)
    assert originals.copied_by(both.padded(both.words, np.array([1]))).tolist() == [copied]
