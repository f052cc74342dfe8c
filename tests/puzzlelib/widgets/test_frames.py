import gc
import weakref

import ipywidgets
import pytest
from playing import press, wander

from puzzlelib import Board, Position, figures, picture, play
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


@pytest.mark.parametrize("view", ["board", "buttons"])
def test_closing_frees_every_widget_that_was_made(view, own_scores):
    def open_widgets():
        module = ipywidgets.widgets.widget  # version 7 keeps them in the class
        return set(module._instances if hasattr(module, "_instances") else module.Widget.widgets)

    slider, calls = ipywidgets.IntSlider(), []
    before = open_widgets()
    wander(play("picture", view=view), 1).close()
    player = play("picture", view=view)
    for name in ("Resume", "Scores", "Solve", "Menu", "Normal 5×5", "Start"):
        press(player, name)
    explorer = explore(lambda n, on: step_through([calls.append(n)]), n=slider, on=True)
    made = [player, explorer, with_preview(slider, "a slider"), step_through(["a", "b"])]
    references = list(map(weakref.ref, made))
    del player, explorer
    while made:
        made.pop().close()
    slider.value = 5
    gc.collect()
    assert (open_widgets() - before, calls) == (set(), [0])
    assert before - open_widgets() == set(), "the caller's own slider stays open"
    assert [reference() for reference in references] == [None] * 4


def test_no_label_is_painted_as_a_box(own_scores):
    class Faces(Position):
        is_won = False
        random = classmethod(lambda cls, *, seed: cls([[1, 2], [0, 0]]))

        def move(self, move):
            return self

        def label(self, number):
            return ["", "☺", "🐍"][number]

    data, _ = play(Faces)._repr_mimebundle_()
    assert ("image/png" in data, ">☺</text>" in data["image/svg+xml"]) == (False, True)
    assert "image/svg+xml" in play()._menu._games_style.value
    (ax,) = figures.side_by_side([Faces.random(seed=1)]).axes
    assert [text.get_text() for text in ax.texts] == ["☺", "2"]
