import json

from puzzlelib import play, scores, solve
from puzzlelib.history import store
from puzzlelib.history.records import replace_games, rows_by_game


def test_games_go_through_json_into_another_store_and_out_again(own_scores, monkeypatch):
    for game in (play("picture", seed=1).game, play("2048", seed=1).game):
        game.move(game.state.legal_moves[0])
    won = play("fifteen", size=2, seed=1).game
    for tile in solve(won.state):
        won.move(tile)
    results, games = scores(), json.loads(json.dumps(store.use(rows_by_game)))
    assert len(games) == 3
    monkeypatch.setenv("PUZZLELIB_HOME", str(own_scores / "other"))
    for _ in range(2):
        store.use(lambda database: replace_games(database, games), write=True)
    assert (scores(), store.use(rows_by_game)) == (results, games)
    store.use(lambda database: replace_games(database, {game: {} for game in games}), write=True)
    assert store.use(rows_by_game) == {}
