"""The numbers beside a board and the words under it, as HTML for both views."""

from html import escape

from .._playing.clock import clock_text
from .._playing.scene import Scene


def panel_html(scene: Scene) -> str:
    values = {name: f"<dd>{value}</dd>" for name, value in scene.stats.items()}
    if scene.points and "Score" in values:
        values["Score"] += f'<span class="pz-points" aria-hidden="true">+{scene.points}</span>'
    values["Time"] = f"<dd>{clock_text(scene.seconds)}</dd>"
    if scene.is_ticking:  # CSS does the counting, starting from here
        values["Time"] = f'<dd class="pz-ticking" style="--pz-since:-{scene.seconds}s"></dd>'
    stats = "".join(f"<div><dt>{name}</dt>{value}</div>" for name, value in values.items())
    thumbnail = '<div class="pz-thumbnail" role="img" aria-label="The whole picture"></div>'
    return (
        f'<div class="pz-panel"><div class="pz-title">{escape(scene.title)} '
        f"<span>{scene.shape[0]}×{scene.shape[1]}</span></div>"
        f'{thumbnail * scene.has_picture}<dl class="pz-stats">{stats}</dl></div>'
    )


def message_html(scene: Scene) -> str:
    """For the fixed room under the board. With nothing to say there, it tells how to play."""
    if scene.message and not _is_long(scene):
        return _words_html(scene)
    return f'<div class="pz-message pz-quiet" data-help="{scene.help}"></div>'


def long_message_html(scene: Scene) -> str:
    """For the room under the controls, where it can push none of them."""
    return _words_html(scene) if _is_long(scene) else ""


def _is_long(scene: Scene) -> bool:
    return scene.tone == "bad" or scene.message.count("\n") > 1 or len(scene.message) > 100


def _words_html(scene: Scene) -> str:
    return (
        scene.message and f'<div class="pz-message pz-{scene.tone}">{escape(scene.message)}</div>'
    )


def problem_html(problem: str) -> str:
    return problem and f'<div class="pz-message pz-bad" role="alert">{escape(problem)}</div>'
