from dataclasses import replace

import numpy as np
import pytest

from core.drawing.style import LIGHT
from core.drawing.tree.scene import Emphasis
from core.drawing.tree.view import TreeView
from tests.cases.models import pruned, random_model
from tests.helpers.drawn import Drawn, overlaps


def view_of(model):
    return TreeView(model, LIGHT, 800, 400, Emphasis())


def places(view):
    """Where each node is on the screen, by identity."""
    scene = view.scene
    identities = view.cards.tree.identity[view.layout.nodes].tolist()
    return dict(zip(identities, zip(scene.x.round(6), scene.y.round(6), strict=True), strict=True))


def last_open(view):
    return int(view.layout.nodes[view.layout.is_open][-1])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("is_zoomed", [False, True])
def test_nodes_keep_their_place_through_a_pruning_and_back(seed, is_zoomed):
    model = random_model(seed, nodes=300)
    view = view_of(model)
    if is_zoomed:
        view.zoom_by(1.7, 400, 100)
    before, camera = places(view), view.camera
    view.show(pruned(model, last_open(view)), None)
    assert places(view).items() < before.items()
    view.show(model, None)
    assert (places(view), view.camera) == (before, camera)


def test_a_much_smaller_tree_fills_the_window_again_unless_the_user_zoomed():
    model = random_model(nodes=300)
    fitted, zoomed = view_of(model), view_of(model)
    zoomed.zoom_by(1.1, 400, 0)
    zoom = zoomed.camera.zoom
    for view in (fitted, zoomed):
        view.show(pruned(model, 1, 2), None)
    assert fitted.camera.zoom >= 1
    assert zoomed.camera.zoom == zoom


def test_folds_outlast_pruning_and_regrowth():
    model = random_model(2, nodes=300)
    view = view_of(model)
    node = last_open(view)
    view.set_unfolded(node, False)
    shown = places(view).keys()
    view.show(pruned(model, 0), None)
    view.show(model, None)
    assert view.is_folded(node)
    assert places(view).keys() == shown


def test_an_unfolded_node_stays_under_the_pointer():
    view = view_of(random_model(3, nodes=300))
    place = np.flatnonzero(view.layout.is_folded)[abs(view.scene.x[view.layout.is_folded] - 400).argmin()]
    node, x = int(view.layout.nodes[place]), view.scene.x[place]
    view.set_unfolded(node, True)
    assert view.scene.x[view.layout.place_of(node)] == pytest.approx(x)
    assert all(view.layout.place_of(child) for child in view.cards.tree.children(node))


def test_zoom_holds_the_point_under_the_pointer():
    view = view_of(random_model(nodes=30))
    x, y = view.scene.x[3], view.scene.y[3] + 5
    view.zoom_by(2.5, x, y)
    assert view.part_at(x, y) == (view.layout.nodes[3], "card")


def test_a_click_on_the_overview_goes_there():
    view = view_of(random_model(nodes=5000))
    view.set_unfolded(0, True, all_below=True)
    assert view.overview.contains(675, 385)
    view.pan(*view.overview.pan_to(675, 385, view.camera))
    left, right = view.layout.span
    assert 0 < ((400 - view.camera.x) / view.camera.zoom_across - left) / (right - left) < 0.1


def test_a_chain_thousands_deep_can_be_followed_to_its_end():
    model = random_model(nodes=6000, chain=True)
    view, last = view_of(model), len(model.tree) - 1
    view.reveal(last)
    place = view.layout.place_of(last)
    assert view.part_at(view.scene.x[place], view.scene.y[place] + 3) == (last, "card")


@pytest.mark.parametrize("seed", range(8))
def test_a_random_walk_always_leaves_a_sound_picture(seed):
    random = np.random.default_rng(seed)
    model = random_model(seed, nodes=random.choice([30, 300, 1500]), widths=(2, 2, 4))
    view = view_of(model)
    moves = [
        lambda: view.show(pruned(model, *random.integers(0, 40, random.integers(4))), None),
        lambda: view.set_unfolded(int(random.choice(view.layout.nodes)), random.random() < 0.6, random.random() < 0.3),
        lambda: view.reveal(int(random.integers(len(view.cards.tree)))),
        lambda: view.zoom_by(random.uniform(0.3, 3), 300, 200),
        lambda: view.pan(*random.normal(0, 900, 2)),
        lambda: view.resize(*random.integers(30, 1200, 2)),
        view.fit,
        view.fold_to_fit,
    ]
    for _ in range(40):
        moves[random.integers(len(moves))]()
        assert np.isin(view.cards.tree.parent[view.layout.nodes[1:]], view.layout.nodes).all()
        assert not overlaps(Drawn(lambda painter: view.scene.paint(painter, view.width, view.height)).cards)
        Drawn(view.paint)


@pytest.mark.parametrize("seed", range(4))
def test_nodes_keep_their_place_in_a_tree_with_other_cuts(seed):
    """As when a method sets pruning rows aside, and so grows on fewer."""
    model = random_model(seed, nodes=300)
    view = view_of(model)
    tree, before = model.tree, set(places(view).values())
    is_number = np.repeat((tree.column < 2) & (tree.depth > 0), tree.key_count)
    regrown = replace(model, tree=replace(tree, keys=tree.keys + is_number))
    view.show(pruned(regrown, last_open(view)), None)
    assert set(places(view).values()) < before


def test_stepping_through_sizes_and_back_seldom_moves_a_node_and_ends_where_it_began():
    model = random_model(1, nodes=61)
    inner = np.flatnonzero(~model.tree.is_leaf)
    sizes = [pruned(model, *inner[count:]) for count in range(len(inner), 0, -1)]
    view, moves = view_of(sizes[0]), 0
    first = places(view)
    for size in sizes + sizes[::-1]:
        before = places(view)
        view.show(size, None)
        moves += any(before.get(node, place) != place for node, place in places(view).items())
    assert moves <= 4
    assert places(view) == first


def test_a_legend_that_gains_a_line_does_not_cover_the_root():
    view = TreeView(random_model(nodes=5), LIGHT, 400, 200, Emphasis())
    top = view.top
    view.emphasise(contradicted=frozenset({4}))
    assert view.scene.y[0] >= view.top > top
    assert view.overview is None


def test_nodes_keep_their_place_while_the_view_has_moved_down_to_a_deep_selection():
    model = random_model(1, nodes=300)
    view, deepest = view_of(model), len(model.tree) - 1
    view.emphasise(selected=deepest)
    view.reveal(deepest)
    before = places(view)
    assert view.camera.y < 0
    aside = [node for node in view.layout.nodes[view.layout.is_open] if node not in model.tree.path(deepest)]
    smaller = pruned(model, aside[-1])
    view.show(smaller, smaller.tree.identity.tolist().index(model.tree.identity[deepest]))
    assert places(view).items() < before.items()
