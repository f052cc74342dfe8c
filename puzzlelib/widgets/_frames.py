"""Turn a frame (a board, image, figure, text, or a tuple of those) into HTML or a still picture."""

from html import escape
from typing import Any

from PIL import Image

from .._support.painting import data_url, encoded, figure_bundle

Bundle = tuple[dict[str, Any], dict[str, Any]]  # data and metadata, by MIME type

_MANY_COLOURS = 4096


def to_html(frame: object) -> str:
    """HTML for a frame. Text stays text."""
    if isinstance(frame, tuple) and not _is_plain_data(frame):
        parts = "".join(f"<div>{to_html(part)}</div>" for part in frame)
        return f'<div style="display:grid;gap:8px;justify-items:start">{parts}</div>'
    data, metadata = to_bundle(frame)
    for mime in ("image/svg+xml", "image/png", "image/jpeg"):
        if mime in data:
            content = data[mime].encode() if mime == "image/svg+xml" else data[mime]
            details = metadata.get(mime, {})
            alt = escape(details.get("alt") or data["text/plain"])
            width = f' width="{details["width"]}"' if "width" in details else ""
            source = data_url(mime, content)
            return f'<img alt="{alt}"{width} style="max-width:100%;display:block" src="{source}">'
    if "text/html" in data:
        return str(data["text/html"])
    text = data["text/plain"]
    tag = "div" if isinstance(frame, str) and "\n" not in text else "pre"
    return f'<{tag} style="margin:0;line-height:1.45;white-space:pre-wrap">{escape(text)}</{tag}>'


def to_bundle(frame: Any) -> Bundle:
    """What a notebook stores for a frame. Of a tuple it keeps the first picture."""
    if isinstance(frame, tuple) and not _is_plain_data(frame):
        bundles = [to_bundle(part) for part in frame]
        data, metadata = next((bundle for bundle in bundles if len(bundle[0]) > 1), ({}, {}))
        text = "\n".join(bundle[0]["text/plain"] for bundle in bundles)
        return {**data, "text/plain": text}, metadata
    if isinstance(frame, Image.Image):
        file_format = "PNG" if frame.getcolors(_MANY_COLOURS) or "A" in frame.mode else "JPEG"
        mime = f"image/{file_format.lower()}"
        return {mime: encoded(frame, file_format), "text/plain": "A picture"}, {}
    if hasattr(frame, "savefig"):
        data, metadata = figure_bundle(frame)
        return {**data, "text/plain": frame.get_label() or "A figure"}, metadata
    for mime, method in [("image/svg+xml", "_repr_svg_"), ("text/html", "_repr_html_")]:
        if hasattr(frame, method) and (content := getattr(frame, method)()):
            has_own_text = " at 0x" not in str(frame)
            return {mime: content, "text/plain": str(frame) if has_own_text else "A drawing"}, {}
    return {"text/plain": str(frame)}, {}


class Problem(str):
    """A frame that says what went wrong."""

    def _repr_html_(self) -> str:
        return problem_html(self)


def problem_html(message: str) -> str:
    """HTML for something that went wrong, readable in both themes."""
    style = (
        "margin:0;padding:8px 12px;line-height:1.45;white-space:pre-wrap;border-radius:6px;"
        "border-left:4px solid #d55e00;background:rgba(213,94,0,.12)"
    )
    return f'<div role="alert" style="{style}">{escape(message)}</div>'


def _is_plain_data(frame: tuple[object, ...]) -> bool:
    """A tuple such as (1, 2) is one value, not several things to show together."""
    return all(isinstance(part, int | float | list | tuple) for part in frame)
