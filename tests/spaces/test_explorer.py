from lablib import spaces
from lablib.plots import spaces as draw

SPACE = spaces.WordSpace(["dog", "<b>$cat_$</b>", "car"], ["<i>feed", "drive"], [[4, 1], [3, 0], [0, 5]])


def test_each_control_changes_the_result():
    widget = draw.explorer({"counts": SPACE, "two": SPACE.subset(["dog", "car"])})
    assert "0.97" in widget.result.value and ">car<" in widget.result.value
    widget.controls["number"].value = 1
    assert ">car<" not in widget.result.value
    widget.controls["measure"].value = "euclidean"
    assert "1.41" in widget.result.value
    widget.controls["space"].value = "two"
    assert "5.66" in widget.result.value
    widget.controls["word"].value = " CAR"
    assert ">dog<" in widget.result.value


def test_users_text_stays_text():
    widget = draw.explorer(SPACE)
    assert "&lt;b&gt;$cat" in widget.result.value and "<i>" not in widget.result.value
    assert "image/png" in widget._repr_mimebundle_()
    widget.controls["word"].value = "<script>"
    assert "&lt;script&gt;" in widget.result.value


def test_mistakes_get_a_message_in_the_widget():
    widget = draw.explorer(SPACE.reduce(2, "pca"), "dgo")
    assert "Did you mean" in widget.result.value
    widget.controls["word"].value, widget.controls["measure"].value = "dog", "kl"
    assert "negative values" in widget.result.value
