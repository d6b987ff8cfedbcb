from core.study.changing.history import History


def test_undo_and_redo_walk_the_changes_and_stop_at_the_ends():
    history = History.starting_at(0).changed(1, "one").changed(2, "two")
    assert (history.present, history.undo_label, history.redo_label) == (2, "two", None)
    start = history.moved(-5)
    assert (start.present, start.undo_label, start.redo_label) == (0, None, "one")
    assert start.moved(9) == history


def test_a_change_after_undo_forgets_what_was_undone():
    history = History.starting_at(0).changed(1, "one").moved(-1).changed(2, "two")
    assert [state for state, _ in history.entries] == [0, 2]


def test_a_drag_is_one_step_but_does_not_swallow_another_change():
    history = History.starting_at(0).changed(1, "depth")
    for size in (2, 3, 4):
        history = history.changed(size, "size", merge=True)
    assert [state for state, _ in history.entries] == [0, 1, 4]
