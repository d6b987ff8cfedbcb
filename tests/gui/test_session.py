import threading

import pytest

from core.study.changing.edits import prune_here
from core.study.study import Study
from core.table.reading import Source
from tests.gui.driving import open_table, settle, wait_until
from tests.helpers.studies import TABLES


@pytest.fixture
def held_growth(monkeypatch):
    """Trees wait, as on a large table, while this event is clear."""
    released, result = threading.Event(), Study.result
    released.set()

    def slow_result(study, choices, progress):
        while not released.wait(0.002):
            progress.check()
        return result(study, choices, progress)

    monkeypatch.setattr(Study, "result", slow_result)
    return released


def test_opening_grows_the_textbook_tree_at_once(session):
    open_table(session, "weather-nominal", algorithm="id3")
    assert (session.model.tree.leaf_count, session.is_stale) == (5, False)
    assert session.headline.startswith("5 leaves  ·  depth 2")


def test_only_the_newest_of_quick_changes_is_shown_and_each_can_be_undone(session):
    open_table(session, "iris", prune="none")
    depths = []
    session.result_changed.connect(lambda: depths.append(session.model.tree.depth.max()))
    for depth in (1, 3, 2):
        session.change_settings("depth", max_depth=depth)
    assert session.is_stale
    settle(session)
    for steps in (-1, -1, 1):
        session.step(steps)
        settle(session)
    assert depths == [2, 3, 1, 3]


def test_a_change_that_fails_is_taken_back_but_not_the_one_before_it(session):
    open_table(session, "iris", prune="none")
    session.change_settings("depth", max_depth=1)
    session.change_settings("target", target="nothing like it")
    settle(session)
    assert "nothing like it" in session.messages[-1]
    assert (session.choices.settings.target, session.model.tree.leaf_count, session.is_stale) == (None, 2, False)
    assert session.history.redo_label is None


@pytest.mark.parametrize("text", ["", "a,b\n", "\0\1\2\0" * 50, None])
def test_a_file_that_gives_no_tree_leaves_the_open_work(session, tmp_path, text):
    before = open_table(session, "iris").result
    if text is not None:
        (tmp_path / "bad.csv").write_text(text)
    session.open(Source(tmp_path / "bad.csv"))
    settle(session)
    assert (session.result, session.name, len(session.messages)) == (before, "iris.csv", 1)


def test_a_table_with_a_bad_target_opens_so_that_another_can_be_chosen(session, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("x,colour,empty\n" + "".join(f"{x},{'red' if x < 5 else 'blue'},\n" for x in range(10)))
    open_table(session, path, target="empty")
    assert session.result is None and "empty" in session.problem and len(session.reading.table) == 10
    session.change_settings("target", target="colour")
    settle(session)
    assert (session.problem, session.model.tree.leaf_count) == ("", 2)


def test_cancel_goes_back_to_the_choices_of_the_tree_on_show(session, held_growth):
    before = open_table(session, "iris").result
    held_growth.clear()
    session.change_settings("algorithm", algorithm="c45")
    wait_until(lambda: session.question.settings.algorithm == "c45")
    session.cancel()
    assert (session.result, session.choices, session.is_stale) == (before, before.choices, False)
    assert session.settings.algorithm == "cart"


def test_a_cancelled_first_tree_can_be_resumed(session, held_growth):
    held_growth.clear()
    session.open(Source(TABLES / "iris.csv"))
    wait_until(lambda: session.question)
    session.cancel()
    assert session.is_paused and session.model is None
    held_growth.set()
    session.resume()
    settle(session)
    assert session.model.tree.leaf_count > 1 and not session.is_paused


def test_a_provisional_tree_comes_first_and_its_folds_yield_to_a_question(session, held_growth, monkeypatch):
    monkeypatch.setattr("core.study.study._CELLS_FOR_A_PREVIEW", 0)
    held_growth.clear()
    session.open(Source(TABLES / "iris.csv"))
    wait_until(lambda: session.result)
    answers = []
    session.ask(lambda _: "answered", answers.append, "question")
    wait_until(lambda: answers)
    assert session.result.provisional
    held_growth.set()
    settle(session)
    assert not session.result.provisional


def test_the_selection_survives_pruning_or_moves_up_to_what_is_left(session):
    open_table(session, "iris", prune="none")
    tree = session.model.tree
    deepest = len(tree) - 1
    session.select_node(deepest)
    session.change_settings("depth", max_depth=2)
    settle(session)
    assert session.model.tree.identity[session.selected_node] == tree.identity[tree.path(deepest)[2]]


def test_a_change_that_discards_hand_edits_says_so_and_can_be_undone(session):
    open_table(session, "iris")
    session.change(prune_here(session.result, 2), "prune here")
    settle(session)
    assert session.cross_validation is None and "cross-validated" not in session.headline
    session.change_settings("algorithm", algorithm="c45")
    assert "hand edits" in session.messages[-1]
    session.step(-1)
    settle(session)
    assert session.model.tree.leaf_count == 2
