from quiz.hosting.throwaway import Server


def test_a_warm_process_reads_no_data_or_template_to_draw_a_reveal(tmp_path):
    opened = Server(tmp_path).python("""
        import sys
        from django.template.loader import render_to_string
        from quiz.poems.models import Passage, Poem
        from quiz.warming import warm_up

        passage = Passage(poem=Poem(), start=0, text="A cat has zorbled\\nBeneath the stair")
        warm_up()
        sys.addaudithook(lambda event, details: event == "open" and print(details[0]))
        render_to_string("play/reveal.html", {"passage": passage, "guess": {"marked_line": 0}})
    """)
    assert [path for path in opened.splitlines() if not path.endswith((".py", ".pyc"))] == []
