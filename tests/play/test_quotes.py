import pytest

from quiz.play.quotes import curl


@pytest.mark.parametrize(
    "text",
    [
        "“Tea?” she said—“now.”",
        "’Tis the kettle’s cry, ‘Come in,’ o’er all",
        "’mid cups",
        "‘Sit ’neath the shelf, ’twixt cup and pot,’ she said",
    ],
)
def test_straight_marks_are_curled_the_right_way(text):
    assert curl(text.translate(str.maketrans("“”‘’", "\"\"''"))) == text
