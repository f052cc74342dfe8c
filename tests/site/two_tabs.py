"""Two tabs have one and the same lesson open, and nothing that is typed in either is lost."""

import time

import pytest
from journey import MERGE
from site_driver import PANEL, Tab, browser_with, text_of

STORED = """async () => {
    const {contents} = jupyterapp.serviceManager;
    const names = (await contents.get("")).content.map((file) => file.name);
    const ours = names.filter((name) => name.startsWith("08_")).sort().reverse();
    return Promise.all(ours.map(async (name) =>
        JSON.stringify((await contents.get(name, {content: true})).content.cells)));
}"""
TYPE_AND_SAVE = f"""([cell, text, when]) => {{
    const {{model, context}} = {PANEL};
    model.cells.get(cell).sharedModel.setSource(text);
    return new Promise((done) => setTimeout(() => context.save().then(done), when - Date.now()));
}}"""


@pytest.fixture(scope="module")
def tabs(address, tmp_path_factory):
    with browser_with(tmp_path_factory.mktemp("profile")) as browser:
        yield Tab(browser, address, MERGE), Tab(browser, address, MERGE)


def settled(tabs):
    """The lesson and its copies as they are stored, once both tabs show the same."""
    for _ in range(2):
        time.sleep(2)
        for tab in tabs:
            assert tab.page.locator(".jp-Dialog").count() == 0
            tab.wait_until_saved()
    assert tabs[0].sources() == tabs[1].sources()
    return tabs[0].page.evaluate(STORED)


def type_in(tab, cell, text, delay=0):
    tab.select(cell)
    tab.page.locator(".jp-Cell.jp-mod-active .cm-content").click()
    tab.page.keyboard.press("Control+End")
    tab.page.keyboard.type(text, delay=delay)


def test_tabs_that_take_turns_make_no_copy(tabs):
    for turn in range(2):
        type_in(tabs[turn], "def my_swipe(", f"turn{turn}")
        (lesson,) = settled(tabs)
    assert [f"turn{turn}" in lesson for turn in range(2)] == [True] * 2


def test_a_cell_that_prints_in_one_tab_does_not_disturb_typing_in_the_other(tabs):
    running, typing = tabs
    copies = len(settled(tabs))
    source = "import time\nfor n in range(40):\n    print(n)\n    time.sleep(0.3)"
    running.select("import Exercise", source)
    typing.wait_for_source(source)
    running.start(source)
    type_in(typing, "def my_slide_line(", text := "typed_slowly_and_steadily", delay=400)
    running.python("")
    stored = settled(tabs)
    assert "39" in text_of(next(cell for cell in typing.cells() if cell["source"] == source))
    assert text in "".join(typing.sources())
    assert (text in stored[0], len(stored)) == (True, copies)


@pytest.mark.parametrize("milliseconds", [0, 100])
@pytest.mark.parametrize("cells", [(0, 2), (0, 0)], ids=["two cells", "one cell"])
def test_both_texts_are_kept_when_two_tabs_save_at_once(tabs, cells, milliseconds, tmp_path):
    texts = [f"Tab {number} in {tmp_path.name}" for number in (1, 2)]
    when = 1000 * time.time() + 700
    for tab, cell, text, delay in zip(tabs, cells, texts, (0, milliseconds), strict=True):
        tab.page.evaluate(f"job => void ({TYPE_AND_SAVE})(job)", [cell, text, when + delay])
    stored = settled(tabs)
    tabs[1].page.screenshot(path=tmp_path / "second.png")
    kept = "".join(stored) if cells[0] == cells[1] else stored[0]
    assert [text in kept for text in texts] == [True, True]


def test_a_cell_added_in_one_tab_and_typing_in_the_other_are_both_kept(tabs):
    adding = f"{PANEL}.model.sharedModel.addCell({{cell_type: 'code', source: 'An added cell'}})"
    tabs[0].page.evaluate(f"void {adding}")
    tabs[1].select("def my_swipe(", "Typed meanwhile")
    stored = "".join(settled(tabs))
    assert ("An added cell" in stored, "Typed meanwhile" in stored) == (True, True)
