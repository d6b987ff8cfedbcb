from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from core.drawing.style import LIGHT
from core.drawing.tree.layout import GAP, MOST_PACKED
from core.drawing.tree.scene import Emphasis
from core.drawing.tree.view import TreeView
from tests.cases.models import pruned, random_model
from tests.helpers.drawn import Drawn, overlaps

SHAPES = {
    "two-way": {"nodes": 80},
    "numbers": {"nodes": 50, "classes": ()},
    "rare class": {"nodes": 50, "balance": 0.03},
    "20 classes": {"nodes": 40, "classes": tuple(f"A long name for class 第{index}类" for index in range(20))},
    "multiway": {"nodes": 150, "widths": (2, 3, 5, 30)},
    "chain": {"nodes": 120, "chain": True},
    "large": {"nodes": 2 * MOST_PACKED},
}


def view_of(model, width=800, height=400, **emphasis):
    return TreeView(model, LIGHT, width, height, Emphasis(**emphasis))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(4))
def test_nothing_overlaps_at_any_zoom(shape, seed):
    model = random_model(seed, **SHAPES[shape])
    view = view_of(pruned(model, len(model.tree) // 5), 1400, 900, ghosts=True)
    if seed % 2:
        view.set_unfolded(0, True, all_below=True)
    layout = view.layout
    beside = np.diff(layout.level) == 0
    assert (np.diff(layout.x) - (layout.width[1:] + layout.width[:-1]) / 2)[beside].min(initial=GAP) >= GAP - 1e-6
    for zoom in (0.38, 0.47, 0.6, 0.79, 0.8, 1, 2.5):
        view.zoom_by(zoom / view.camera.zoom, *view.focus)
        view.bring_into_view(int(layout.nodes[len(layout.nodes) // 2]))
        drawn = Drawn(lambda painter: view.scene.paint(painter, 1400, 900))
        assert drawn.cards
        assert not overlaps(drawn.cards)
        assert not [(drawn.words[one], drawn.words[other]) for one, other in overlaps([box for _, box in drawn.texts])]


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != "multiway"])
@pytest.mark.parametrize("size", [(800, 400), (1350, 650)])
def test_a_tree_opens_legible_and_unclipped(shape, size):
    view = view_of(random_model(1, **SHAPES[shape]), *size)
    boxes = np.array([box for _, box in Drawn(view.paint).texts])
    assert (boxes[:, :2] >= 0).all()
    assert (boxes[:, 2:] <= size).all()
    assert (boxes[:, 3] - boxes[:, 1]).min() / 0.9 >= 8.99  # The size of the letters.
    assert len(view.layout.nodes) >= 9
    assert view.overview is None


def test_only_what_is_in_view_is_drawn():
    view = view_of(random_model(nodes=20_000))
    view.set_unfolded(0, True, all_below=True)
    view.reveal(19_000)
    assert 0 < len(Drawn(view.paint).cards) < 80
    assert view.overview is not None
    view.fit()
    assert 0 <= view.scene.x.min() < 20 and 780 < view.scene.x.max() <= 800
    assert 300 < view.scene.y.max() < 400  # The levels stay apart.


def test_branches_are_as_thick_as_their_rows():
    model = random_model(nodes=7)
    view = view_of(model)
    thickness = {x: line for x, _, line in Drawn(view.paint).branches}
    assert np.corrcoef([thickness[x] for x in view.scene.x[1:3]] + [1], [*model.tree.rows[1:3], 0])[0, 1] > 0.9999


def test_ghosts_count_the_leaves_that_were_cut():
    model = random_model(1, nodes=9)
    ghost = f"{model.tree.leaves_below[2]} leaves pruned"
    assert ghost in Drawn(view_of(pruned(model, 2), ghosts=True).paint).words
    assert ghost not in Drawn(view_of(pruned(model, 2)).paint).words


def test_a_rare_class_leads_with_its_rate_and_lift():
    model = random_model(4, nodes=60, balance=0.03)
    card = view_of(model).cards[0]
    assert card.lines[0] == (f"{100 * model.tree.class_rows[0, 1] / model.tree.rows[0]:.1f}% Yes", "lift 1×")


def test_class_weights_never_pass_for_real_rates():
    plain = random_model(nodes=3)
    weights = plain.tree.class_rows * [1, 3]
    tree = replace(plain.tree, class_weight=weights, weight=weights.sum(axis=1))
    card = view_of(replace(plain, tree=tree, target=replace(plain.target, class_weights=(1.0, 3.0)))).cards[0]
    real, weighted = tree.class_rows[0, 1] / tree.rows[0], weights[0, 1] / weights[0].sum()
    assert f"{real:.0%} Yes" in card.lines[0]
    assert card.lines[1:] == (
        (f"{tree.rows[0]:,.0f} rows", "100%"),
        (f"weighted {tree.weight[0]:,.0f}", f"{weighted:.0%} Yes"),
    )


def test_a_long_class_name_gives_way_to_its_share():
    view = view_of(random_model(nodes=300, classes=("not extratropical", "extratropical storm")))
    shares = [view.cards[node].lines[0][1] for node in view.layout.nodes.tolist()]
    assert not Counter(shares) - Counter(Drawn(view.paint).words)


def test_the_legend_names_a_moved_cut_off():
    model = random_model()
    view = view_of(replace(model, target=replace(model.target, cutoff=0.3)))
    assert "cut-off: 30% Yes" in Drawn(view.paint).words


def test_every_card_of_a_skewed_amount_gives_its_median():
    model = random_model(nodes=300, classes=())
    tree = replace(model.tree, mean=model.tree.mean * 500, squares=model.tree.squares * 500**2)
    view = view_of(replace(model, tree=tree, answers=tree.mean[:, None], medians=tree.mean * 0.7))
    assert sum(words.startswith("med") for words in Drawn(view.paint).words) == len(view.layout.nodes)
