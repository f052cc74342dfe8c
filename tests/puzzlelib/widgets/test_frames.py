import ipywidgets
import pytest

from puzzlelib import Board, figures, picture
from puzzlelib.widgets import explore, step_through, with_preview


def test_stepping_through_every_kind_of_frame():
    chart, _ = figures.figure('An "empty" chart')
    frames = [(Board.solved(2), "<b>text</b>"), picture.load(size=20), chart, (1, 2), [3]]
    expected = ["&lt;b&gt;text", "data:image/png", 'alt="An &quot;empty&quot;', "(1, 2)", "[3]"]
    stepper = step_through(iter(frames))
    for text in expected:
        assert text in stepper._screen.value
        stepper._forward.click()
    assert (stepper._count.value, stepper._forward.disabled) == ("5 of 5", True)
    stepper._back.click()
    assert stepper._count.value == "4 of 5"


def test_play_shows_every_frame_and_then_stops():
    stepper, seen = step_through(range(50), delay=0), []
    stepper._slider.observe(lambda change: seen.append(change.new), "value")
    stepper._play.click()
    stepper._ticker._handle_custom_msg({"sight": "hidden"}, [])
    assert seen == []
    while stepper._ticker.plan["next_tick"] is not None:
        stepper._ticker._handle_custom_msg({"sight": "in view"}, [])
    assert (seen, stepper._play.description) == (list(range(1, 50)), "Play")


def test_play_stops_when_the_page_has_gone():
    stepper = step_through(range(50))
    stepper._play.click()
    for sight in ("in view", "gone", "in view"):
        stepper._ticker._handle_custom_msg({"sight": sight}, [])
    assert (stepper._count.value, stepper._play.description) == ("2 of 50", "Play")


def test_explore_shows_results_errors_and_steppers():
    def show(text, size):
        return step_through([Board.solved(size)]) if text == "steps" else 6 / int(text)

    explorer = explore(show, text="2", size=range(2, 5))
    box = explorer.children[0]
    assert "3.0" in explorer.children[-1].value
    box.value = "<i>"
    assert "ValueError" in explorer.children[-1].value
    assert "<i>" not in explorer.children[-1].value
    box.value = "steps"
    assert explorer._repr_mimebundle_()[0]["image/svg+xml"] == Board.solved(2)._repr_svg_()


def test_any_widget_can_have_a_preview():
    data, _ = with_preview(ipywidgets.Button(), picture.load(size=20))._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} <= set(data)


def test_side_by_side_draws_each_item_under_its_title():
    fig = figures.side_by_side([Board.solved(2), [[0, 9], [8, 7]]], ["one", "two"])
    assert [ax.get_title() for ax in fig.axes] == ["one", "two"]
    labels = {text.get_text(): text.get_position() for text in fig.axes[1].texts}
    assert labels == {"9": (1, 0), "8": (0, 1), "7": (1, 1)}


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: step_through([]), "got none"),
        (lambda: step_through(iter(int, 1)), "got more"),
        (lambda: step_through(Board.solved(2)), "list of frames"),
        (lambda: explore(print, size=3), "cannot be a control"),
    ],
)
def test_bad_arguments_are_explained(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()
