import io
import json

import pytest
from django.core.management import CommandError, call_command

from quiz.poems.models import Passage, Poem, Poet
from quiz.poems.transfer.importing import import_poems
from quiz.poems.transfer.planning import plan_import
from quiz.poems.transfer.rows import TransferError
from tests.factories import PoemFactory, PoetFactory, verse
from tests.poems.transfer.samples import HEADER, KETTLE, TOASTER, bring_in, csv_file, problems

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(tmp_path):
    def command(rows, *options):
        (tmp_path / "poems.csv").write_bytes(csv_file(*rows))
        out = io.StringIO()
        call_command("import_poems", tmp_path / "poems.csv", *options, stdout=out)
        return out.getvalue()

    return command


def test_imported_poems_can_be_dealt_and_say_who_made_them(run):
    assert run([HEADER, KETTLE, TOASTER]).endswith("Imported 2 poems.\n")
    human, machine = Poem.objects.dealable().order_by("pk")
    assert (human.poet.name, human.level, human.provenance) == ("Zoë Brontë", "", "imported")
    assert (machine.poet, machine.level, machine.maker) == (None, "guest", "A model")
    assert machine.passages.get().lines == TOASTER[3].split("\n")


def test_a_dry_run_previews_and_saves_nothing(run):
    assert "Row 2: “Kettle”, Zoë Brontë, human, 2 lines" in run([HEADER, KETTLE], "--dry-run")
    assert (Poem.objects.count(), Poet.objects.count()) == (0, 0)


def test_every_bad_row_is_reported_and_no_good_one_is_saved(run):
    with pytest.raises(CommandError) as error:
        run([HEADER, KETTLE, [], ["", "", "robot", ""], *[["", "", "", verse(1)]] * 30])
    lines = str(error.value).split("\n  ")
    assert lines[1] == "Row 4: The origin is “robot”. Use human or machine. The text is missing."
    assert lines[-1].startswith("Row 34: The origin is missing.")
    assert (len(lines), Poem.objects.count(), Poet.objects.count()) == (32, 0, 0)


def test_options_fill_only_what_the_file_leaves_blank(run):
    run([HEADER, TOASTER, ["", "", "", verse(1)]], "--origin", "Human", "--author", "Ann")
    found = [(poem.origin, poem.author) for poem in Poem.objects.order_by("pk")]
    assert found == [("machine", "A model"), ("human", "Ann")]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"absent\.csv"):
        call_command("import_poems", tmp_path / "absent.csv")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"text": "All on one line"}, "all on one line"),
        ({"text": "a\n" * 201}, "201 lines, over the limit of 200"),
        ({"text": "a\n" + "b" * 301}, "limit of 300 characters"),
        ({"text": ("a" * 200 + "\n") * 200}, "limit of 32,000 characters"),
        ({"text": "1\n2"}, "no words"),
        ({"text": ["a", None]}, "must be text, or a list of lines"),
        ({"text": "#NAME?"}, "spreadsheet error"),
        ({"title": "a\0"}, "U+0000"),
        ({"title": "\ud800"}, "U+D800"),
        ({"author": "a" * 201}, "limit of 200"),
        ({"born": 10**30}, "Give a year"),
        ({"born": float("nan")}, "Give a year"),
        ({"born": 1900, "died": 1800}, "cannot have died"),
        ({"shelf": "beat"}, "renaissance, romantic, victorian or modern"),
        ({"level": "guest"}, "Only a machine's"),
        ({"origin": "machine", "author": ""}, "say what made it"),
    ],
)
def test_a_bad_value_is_reported_with_its_cause(change, cause):
    poem = dict(zip(HEADER, KETTLE, strict=True)) | change
    [problem] = problems(json.dumps([poem]).encode(), "poems.json")
    assert cause in problem


def test_a_row_with_stray_cells_is_not_read_in_part():
    [problem] = problems(csv_file(HEADER, [*KETTLE, " and more"]), "poems.csv")
    assert problem.startswith("Row 2: It has more cells than the header")


def test_a_poem_is_spotted_whatever_its_case_punctuation_and_title():
    PoemFactory(title="Tea", text="THE KETTLE—‘old’ and black\nsings at the back!")
    plan = plan_import(csv_file(HEADER, KETTLE, TOASTER, TOASTER), "poems.csv")
    assert list(map(str, plan.present)) == [
        "Row 2: Already on the site as “Tea”.",
        "Row 4: Already in this file (Row 3).",
    ]
    assert import_poems(plan=plan) == 1


def test_one_poem_cannot_have_both_origins():
    PoemFactory(text=TOASTER[3])
    assert "Its origin is machine, but human" in problems(csv_file(HEADER, TOASTER), "p.csv")[0]


def test_a_private_poem_is_not_given_away_as_a_duplicate():
    PoemFactory(provenance="private", text=KETTLE[3])
    assert bring_in(HEADER, KETTLE) == 1


def test_importing_again_does_not_undo_a_correction():
    bring_in(HEADER, KETTLE)
    Poem.objects.update(text=verse(1))
    assert bring_in(HEADER, KETTLE) == 0


def test_a_known_poet_is_used_and_keeps_their_dates():
    poet = PoetFactory(name="Zoe Bronte", born=1800)
    bring_in([*HEADER, "born"], [*KETTLE, 1700])
    assert (Poem.objects.get().poet, Poet.objects.get().born) == (poet, 1800)


def test_poets_with_names_in_other_scripts_stay_apart():
    bring_in(HEADER, ["", "李白", "human", verse(1)], ["", "杜甫", "human", verse(2)])
    assert Poet.objects.count() == 2


def test_the_preview_says_which_poems_will_not_be_dealt():
    rude = ["", "", "human", "The kettle is a bastard,\nAnd cannot be mastered."]
    uncut = ["", "", "human", "The kettle\nand the pot\nare hot"]
    plan = plan_import(csv_file(HEADER, rude, uncut), "poems.csv")
    screened, never = map(str, plan.cautions)
    assert screened.startswith("Row 2: It is screened out for “bastard”")
    assert never.startswith("Row 3: It is never dealt")
    import_poems(plan=plan)
    assert not Passage.objects.filter(poem__in=Poem.objects.dealable()).exists()


def test_of_two_imports_at_once_the_later_saves_nothing():
    plan = plan_import(csv_file(HEADER, KETTLE, TOASTER), "poems.csv")
    bring_in(HEADER, TOASTER)
    with pytest.raises(TransferError, match="another import"):
        import_poems(plan=plan)
    assert (Poem.objects.count(), Poet.objects.count()) == (1, 0)
