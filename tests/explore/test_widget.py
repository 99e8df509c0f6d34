from pathlib import Path

import ipywidgets
import pytest

from ofakind import Matcher
from ofakind.explore.widget import ReviewWidget
from ofakind.sheets import Review, SheetReview

SAMPLES = Path(__file__).parents[1] / "sheets" / "samples"
DOUBT = f"{SAMPLES / 'doubts.py'}:doubt"


def parts(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [
        part for child in getattr(widget, "children", ()) for part in parts(child, kind)
    ]


def button(widget, label):
    return next(b for b in parts(widget, ipywidgets.Button) if b.description == label)


def shown(widget):
    return " ".join(part.value for part in parts(widget, ipywidgets.HTML))


@pytest.fixture
def widget(tmp_path):
    matcher = Matcher("lexical", rules=[DOUBT], rulings=tmp_path / "r.json")
    return ReviewWidget(SheetReview(SAMPLES / "close_calls.csv", matcher))


def test_clicking_through_a_sheet(widget):
    assert "<b>bench</b> and <b>settle</b>" in shown(widget) and "5 points at stake" in shown(
        widget
    )
    assert button(widget, "Undo").disabled
    for label in ("Different", "Undo", "Same", "Skip", "P4: hammock"):
        button(widget, label).click()
    assert "Nothing is left to ask" in shown(widget) and "r.json" in shown(widget)
    assert widget.review.result().scores == {"P1": 5, "P2": 5, "P3": 5, "P4": 3}


def test_a_notebook_without_a_kernel_gets_a_still_picture(widget):
    bundle = widget._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert all(text in bundle["text/html"] for text in ("<b>settle</b>", ">Same<", "Most points"))


def test_a_double_click_counts_once(widget):
    same = button(widget, "Same")
    same.click()
    same.click()
    button(widget, "Undo").click()
    assert button(widget, "Undo").disabled and not widget.review.rulings


def test_overruling_a_sure_verdict(widget):
    button(widget, "Rule same").click()
    assert "needs two answers" in shown(widget)
    a, b = parts(widget, ipywidgets.Text)
    a.value, b.value = "rug", "clock"
    button(widget, "Rule same").click()
    assert not widget.review.result().owed
    a.value, b.value = "rug", "clock"
    button(widget, "Rule different").click()
    assert "contradicts and replaces" in shown(widget)


def test_it_is_an_override_whose_text_stays_text():
    plain = Matcher("lexical", rules=[DOUBT])
    widget = ReviewWidget(Review([], plain))
    matcher = Matcher("lexical", rules=[DOUBT], rulings=plain.rulings, override=widget)
    assert not matcher.judge("pew", "bench", category="<script>").sure
    assert "&lt;script&gt;" in shown(widget)
    button(widget, "Same").click()
    assert matcher.judge("pews", "bench").match
