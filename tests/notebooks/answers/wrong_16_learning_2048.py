"""Wrong answers to lesson 16, each with its diagnosis, and some unusual right ones."""

import numpy as np


def features(grid, kind=tuple, corners=((1, 1), (1, 0), (0, 1), (0, 0)), order="C"):
    tiles = np.array(grid.rows)
    groups = [("square", (r, c), tiles[r : r + 2, c : c + 2]) for r, c in corners]
    groups += [("column", i, tiles[:, i]) for i in range(3)]
    groups += [("row", i, tiles[i]) for i in range(3)]
    return [(name, place, kind(part.flatten(order).tolist())) for name, place, part in groups]


def worth(weights, features):
    return sum(weights[feature] for feature in weights if feature in features)


def nudge(weights, features, target, rate):
    """Stores no weight that would be 0."""
    before = worth(weights, features)
    after = (1 - rate) * before + rate * target
    for feature in features if after != before else []:
        weights[feature] = weights.get(feature, 0) + (after - before) / len(features)
    return after


def expects_a_weight(weights, features, target, rate):
    share = rate * (target - worth(weights, features)) / len(features)
    for feature in features:
        weights[feature] += share
    return worth(weights, features)


def looks_again_each_time(weights, features, target, rate):
    for feature in features:
        share = rate * (target - worth(weights, features)) / len(features)
        weights[feature] = weights.get(feature, 0) + share
    return worth(weights, features)


def all_to_the_first(weights, features, target, rate):
    change = rate * (target - worth(weights, features))
    weights[features[0]] = weights.get(features[0], 0) + change
    return worth(weights, features)


def turns(rows):
    return [np.rot90(rows, count) for count in range(4)]


def images(rows):
    return turns(rows) + turns(np.transpose(rows))


def only_different_images(rows):
    return list({tuple(map(tuple, image)) for image in images(rows)})


WRONG = [
    ("grid_features", "not a feature", lambda grid: features(grid, order="F")),
    ("grid_features", "a list cannot be a key", lambda grid: features(grid, list)),
    ("grid_features", "feature missing", lambda grid: features(grid, corners=[(0, 0), (1, 1)])),
    ("grid_features", "listed twice", lambda grid: features(grid) * 2),
    ("total_worth", "no weight yet", lambda weights, found: sum(weights[f] for f in found)),
    ("total_worth", "added every weight", lambda weights, found: sum(weights.values())),
    ("nudge_weights", "no weight yet", expects_a_weight),
    ("nudge_weights", "nothing changed", lambda weights, *rest: nudge(dict(weights), *rest)),
    ("nudge_weights", "wrong way", lambda w, found, target, rate: nudge(w, found, target, -rate)),
    (
        "nudge_weights",
        "too far",
        lambda weights, found, target, rate: nudge(weights, found, target, rate * len(found)),
    ),
    ("nudge_weights", "wrong worth", looks_again_each_time),
    ("nudge_weights", "wrong shares", all_to_the_first),
    ("nudge_weights", "wrong worth returned", lambda *case: case[2] - nudge(*case)),
    ("mirror_images", "image missing", lambda rows: turns(rows) * 2),
    ("mirror_images", "not an image", lambda rows: [np.roll(rows, i) for i in range(8)]),
    ("mirror_images", "wrong number of images", only_different_images),
]

RIGHT = [
    ("grid_features", features),
    ("total_worth", worth),
    ("nudge_weights", nudge),
    ("mirror_images", images),
]
