import pytest

from generator.screen import offences


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("A NIGGARD hand", ["niggard"]),
        ("all his niggarding ways", ["niggarding"]),
        ("the ravish'd ear", ["ravish'd"]),
        ("the ravish’d ear", ["ravish'd"]),
        ("the ravishèd ear", ["ravished"]),
        ("he lusteth, thou lustest", ["lusteth", "lustest"]),
        ("a gipsy's song for the gipsies", ["gipsy's", "gipsies"]),
        ("so 'gay'—so gay", ["gay"]),
        ("night—naked--and cold", ["naked"]),
        ("at cock-crow", ["cock"]),
        ("the Red\nMan's hills", ["red man"]),
        ("a half-breed", ["half breed"]),
        ("th’adulterous king", ["adulterous"]),
        ("the harlot'll come", ["harlot"]),
        ("a strum\N{SOFT HYPHEN}pet, a har\N{ZERO WIDTH SPACE}lot", ["strumpet", "harlot"]),
    ],
)
def test_a_word_is_found_however_verse_spells_it(text, found):
    assert offences(text) == found


@pytest.mark.parametrize(
    "text",
    [
        "",
        "grapes and drapes, a rapt and rapid rap",
        "a peacock in Essex passes the class",
        "a pea\N{SOFT HYPHEN}cock",
        "lustre and lusty spring",
        "the title of a titan",
        "night is nigh, in Nigeria",
        "spiced jewels and japes",
        "a prickly hedge, a cocoon, a cockle",
        "a hundred men, a sacred man",
    ],
)
def test_innocent_words_pass(text):
    assert offences(text) == []
