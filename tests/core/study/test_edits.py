import numpy as np
import pytest

from core.progress import Progress
from core.settings import PRUNING_METHODS
from core.study.changing.edits import grow_on, prune_here, restore, split_with
from core.study.fitting.replaying import node_at
from core.tree.splits import Split, split_at
from core.tree.tree import SHARED, Stop
from tests.helpers import naive
from tests.helpers.studies import choices_for, messy_frame, outline, study_of


def opened(classes=2, **settings):
    frame = messy_frame(0, 600, classes)
    study = study_of(frame)

    def run(choices):
        return study.result(choices, Progress())

    return study, run, run(choices_for(frame, folds=3, **settings))


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
def test_pruning_by_hand_and_restoring(algorithm):
    study, run, start = opened(algorithm=algorithm)
    node = int(np.flatnonzero(~start.model.tree.is_leaf)[1])
    cut = run(prune_here(start, node))
    assert (cut.model.tree.stop[node], np.flatnonzero(cut.model.edited).tolist()) == (Stop.BY_HAND, [node])
    assert cut.model.tree.leaf_count == start.model.tree.leaf_count - start.model.tree.leaves_below[node] + 1
    assert study.cross_validation(cut.choices, Progress()) is None
    assert outline(run(restore(cut, node)).model) == outline(start.model)


def test_restoring_brings_back_a_pruned_split():
    _, run, start = opened()
    node = int(start.model.pruned_leaves.argmax())
    assert not run(restore(start, node)).model.tree.is_leaf[node]


@pytest.mark.parametrize(("algorithm", "blank"), [("id3", 2), ("c45", SHARED), ("cart", 0)])
def test_an_edit_outlasts_every_pruning_method_with_true_counts(algorithm, blank):
    _, run, start = opened(algorithm=algorithm)
    split = Split("w", cuts=(1.5,), blank=blank)
    choices = split_with(start, 1, split)
    for method in PRUNING_METHODS:
        result = run(choices.with_settings(prune=method))
        tree, node = result.model.tree, node_at(result.model.tree, choices.edits[0].route)
        assert split_at(tree, result.model.features, node) == split
        assert result.model.edited[node]
        reached = naive.rows_by_node(tree, result.question.matrix, dict.fromkeys(result.grown.sample.rows, 1.0))
        assert tree.rows == pytest.approx([sum(reached[node].values()) for node in range(len(tree))])


@pytest.mark.parametrize("classes", [0, 3])
def test_growing_on_passes_a_limit(classes):
    _, run, start = opened(classes, max_depth=1, prune="none")
    deeper = run(start.choices.with_settings(max_depth=2)).model
    grown = run(grow_on(start, 1, Progress())).model
    assert grown.tree.leaf_count == 3
    assert split_at(grown.tree, grown.features, 1) == split_at(deeper.tree, deeper.features, 1)


def test_an_edit_on_a_column_that_is_gone_is_set_aside_with_a_note():
    _, run, start = opened()
    choices = split_with(start, 0, Split("w", cuts=(1.5,), blank=0))
    result = run(choices.with_settings(ignore=("w",)))
    assert not result.model.edited.any()
    assert any("Hand edits" in note for note in result.notes)
    assert choices.with_settings(algorithm="c45").edits == ()


def test_medians_are_those_of_each_nodes_rows():
    _, _, result = opened(classes=0)
    reached = naive.rows_by_node(result.model.tree, result.question.matrix, dict.fromkeys(result.grown.sample.rows, 1))
    assert result.model.medians == pytest.approx(
        [np.median(result.question.actual[list(reached[node])]) for node in sorted(reached)]
    )
