"""Nothing is lost: by two tabs, a restart, a move to another browser, or a new edition."""

import json
import shutil
import subprocess
import sys

import pytest
from journey import CHECK, MERGE, PROGRESS, RIGHT, STARTER
from site_driver import Tab, browser_with, build, serving

from puzzlelib._support.folders import lessons_folder

# In the background, so that two tabs really write at the same time.
PLAY = """
import asyncio
from puzzlelib import play, solve

async def play_on():
    boards = [play("2048", seed=1)]
    game = boards[0].game
    for seed in range(15):
        game.move(game.state.legal_moves[0])
        boards.append(play("fifteen", size=2, seed=seed))
        for tile in solve(boards[-1].game.state):
            boards[-1].game.move(tile)
        await asyncio.sleep(0.05)

playing = asyncio.ensure_future(play_on())
"""
COUNT = """
from puzzlelib import scores
from puzzlelib.history import store
print(len(scores(shape=(2, 2))), store.use(lambda db: db.execute(
    "SELECT count(*), sum(position), (SELECT count(*) FROM autosave_steps) FROM autosaves"
).fetchone()))
"""
ALL_KEPT = "30 (2, 30, 30)"


def test_work_outlives_two_tabs_a_new_edition_and_a_move(tmp_path):
    lessons = tmp_path / "lessons"
    shutil.copytree(lessons_folder() / "projects", lessons / "projects")
    shutil.copy(lessons_folder() / MERGE, lessons)
    build(tmp_path / "www", "--lessons", lessons)
    with serving(tmp_path / "www") as (address, _):
        with browser_with(tmp_path / "first") as browser:
            tabs = one, two = Tab(browser, address), Tab(browser, address)
            for tab in tabs:
                tab.python("from puzzlelib import play")
            for tab in tabs:
                tab.python(PLAY)
            for tab in tabs:
                tab.python("await playing")
            assert [tab.python(COUNT) for tab in tabs] == [ALL_KEPT] * 2
            one.run("import Exercise")
            one.run(STARTER, RIGHT)
            assert one.run(CHECK).startswith("Correct. ")
            one.wait_until_saved()
            two.wait_for_source(RIGHT)

        notebook = json.loads((lessons / MERGE).read_bytes())
        notebook["cells"][0]["source"] = "# The teacher's new title"
        (lessons / MERGE).write_text(json.dumps(notebook))
        build(tmp_path / "www", "--lessons", lessons)

        with browser_with(tmp_path / "first") as browser:
            tab = Tab(browser, address)
            assert tab.python(COUNT) == ALL_KEPT
            assert "\n1 of " in tab.python(PROGRESS)
            assert RIGHT in tab.sources() and "new title" not in tab.sources()[0]
            tab.notice("new edition").get_by_role("button", name="Update").click()
            tab.wait_for_source("# The teacher's new title")
            assert RIGHT in tab.sources()
            tab.download(work := tmp_path / "my-lessons.zip")

        command = [sys.executable, "-m", "puzzlelib", "grade", work, "--csv", tmp_path / "marks"]
        subprocess.run(command, check=True)
        assert f"{MERGE},1," in (tmp_path / "marks").read_text("utf-8")

        with browser_with(tmp_path / "second") as browser:
            tab = Tab(browser, address)
            assert RIGHT not in tab.sources()
            with tab.page.expect_file_chooser() as chooser:
                tab.choose("Bring My Work Back")
            chooser.value.set_files(work)
            tab.wait_for_source(RIGHT)
            assert tab.python(COUNT) == ALL_KEPT
            assert "\n1 of " in tab.python(PROGRESS)


@pytest.mark.parametrize("promises", [True, False])
def test_the_browser_is_asked_to_keep_the_work(browser, address, promises, tmp_path):
    answer = f"async () => (window.wasAsked = true, {json.dumps(promises)})"
    browser.add_init_script(f"StorageManager.prototype.persist = {answer}")
    page = browser.new_page()
    page.goto(address)
    page.wait_for_function("window.wasAsked")
    page.wait_for_timeout(2000)
    page.screenshot(path=tmp_path / "notice.png")
    assert page.get_by_text("has not promised to keep your work").count() == (not promises)
