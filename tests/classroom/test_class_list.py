import pytest

from quiz.classroom.forms.class_list import ClassListForm


def read(pasted):
    form = ClassListForm({"names": pasted})
    return form.cleaned_data["names"] if form.is_valid() else form.errors["names"][0]


@pytest.mark.parametrize(
    "pasted",
    [
        "Zoë Adler\nSam Lee",
        "\ufeffStudent name:\r\n\r\n Zoe\u0308\xa0Adler \r\nSam  Lee\r\n",
        "Zoë\tAdler\n\t\nSam\tLee\t",
        "First name\tSurname\tEmail\nZoë\tAdler\tz@example.org\nSam\tLee",
        "\tName\n1\tZoë Adler\n2\tSam Lee",
        "Class 9B, autumn\n\nid;first_name;last_name\n7;Zoë;Adler\n;;\n8;Sam;Lee",
        '"Name","Form"\n"Zoë Adler","9B"\n"Sam Lee","9B"',
        "Surname\tForename\nAdler\tZoë\nLee\tSam",
        'Name\tNotes\r\n"Zoë\nAdler"\t"Sits at the front\nLarge print"\r\nSam Lee\t',
        "1. Zoë Adler\n2) Sam Lee",
        "•\tZoë Adler\n- Sam Lee\n-----",
        "1\tZoë\tAdler\n2\tSam\tLee",
        "Legal Surname\tForename\nAdler\tZoë\nLee\tSam",
        "Name of student\tEmail\nZoë Adler\tz@example.org\nSam Lee\ts@example.org",
        "Last,First\nAdler,Zoë\nLee,Sam",
        "Student\tFirstName\tLastName\tParent name\n7\tZoë\tAdler\tJo\n8\tSam\tLee\tAl",
        "Preferred name\tFull name\tSurname\nZo\tZoë Adler\tAdler\nSammy\tSam Lee\tLee",
        "Name\tSurname\nZoë\tAdler\nSam\tLee",
        "Name\t\tForm\nZoë\tAdler\t9B\nSam\tLee\t9B",
        "Students\nForename(s)\tSurname\nZoë\tAdler\nForename(s)\tSurname\nSam\tLee",
        "Class 9B\nName\nZoë Adler\tz@example.org\nSam Lee",
    ],
)
def test_every_way_of_pasting_gives_the_same_names(pasted):
    assert read(pasted) == ["Zoë Adler", "Sam Lee"]


@pytest.mark.parametrize(
    "pasted", ["Adler, Zoë\nLee, Sam", 'Name\n"Adler, Zoë"\nLee, Sam', '"Adler","Zoë"\nLee,Sam,']
)
def test_a_comma_within_a_name_stays(pasted):
    assert read(pasted) == ["Adler, Zoë", "Lee, Sam"]


@pytest.mark.parametrize("surname", ["Sur", "Last", "Given", "First", "Full", "Fore", "Family"])
@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("form", ["{1}, {0}", "{0}\t{1}", "{0} {1}", "{1}"])
def test_a_surname_is_not_taken_for_a_heading(surname, place, form):
    people = [("Ada", "Okafor"), ("Wei", "Zhang")]
    people.insert(place, ("Priya", surname))
    lines = [form.format(*person) for person in people]
    assert read("\n".join(lines)) == [line.replace("\t", " ") for line in lines]


def test_the_teacher_is_told_what_was_taken_for_headings(lesson):
    lesson.post("students/", names="Autumn term\nName\tForm\nSam Lee\t9B")
    assert "Left out, as headings: “Autumn term / Name Form”" in lesson.get("students/").text


def test_a_refusal_is_announced_above_a_long_roll(lesson, ann):
    page = lesson.post("students/", names="Ann, Ben, Cy").text
    assert page.index('href="#id_names_error"') < page.index(ann.student.nickname)
    assert 'id="id_names_error"' in page


def test_a_stray_quotation_mark_swallows_nobody():
    assert read('"Zoë Adler\nSam Lee') == ["Zoë Adler", "Sam Lee"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Ann, Ben, Cy", "one on each line"),
        ("Ann; Ben", "one on each line"),
        ("Ann, Ben, Cy\nDee, Ed, Fay", "one on each line"),
        ("Ann Lee\tBen Ito\nCy Roy\tDee Fox", "one on each line"),
        ("Ann\tBen\tCy", "one on each line"),
        ("Ann Lee\ta@example.org", "Paste only the names"),
        ("Ann Lee <a@example.org>", "Paste only the names"),
        ("Okafor, Ada\nName, José\nZhang, Wei", "“Okafor, Ada” stands above"),
        ("Ann Lee\nName\nBen Ito", "“Ann Lee” stands above"),
        ("Name\tName\nAnn\tBen", "unclear which"),
        ("Usual surname\tForename\nLee\tAnn", "unclear which"),
        ("Candidate name\tHouse\nAnn Lee\tRed", "unclear which"),
        ("Form\tName\n9B\tAnn Lee\nBen Ito", "“Ben Ito” has no name"),
        ("Name,Form\nLee, Ann,9B", "more columns"),
        ("Name\tForm\nAnn Lee\t9B\nSurname\tForename\nIto\tBen", "second row of headings"),
        ("Name\n", "required"),
        ("Ann\n" * 2001, "The limit is 2,000"),
        ("Ann\n" + "n" * 200_000, "Line 2 is longer"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_list_is_refused_by_its_cause(pasted, cause):
    assert cause in read(pasted)
