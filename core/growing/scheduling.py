"""Sharing the growth of one tree among threads, and joining the pieces in breadth-first order."""

from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

import numpy as np

from core.arrays import Floats
from core.errors import Cancelled
from core.growing import layout as at
from core.growing.layout import Data, Room, Rules, Words
from core.growing.subtree import grow_nodes
from core.tree.tree import spans
from core.tree.walks import breadth_first

_LEAST_WORDS_TO_SHARE = 40_000
_PIECES_PER_THREAD = 6


@dataclass(eq=False)
class _Piece:
    """A subtree, or only its first split, whose children are then pieces of their own."""

    records: Floats
    arenas: tuple[Words, Words] | None
    keys: Floats = field(default_factory=lambda: np.empty((0, 2)))
    children: list["_Piece"] = field(default_factory=list)


def grow_records(
    data: Data, rules: Rules, table: Floats, block: Words, seed: int, threads: int
) -> tuple[Floats, Floats]:
    """Grow from the root's block. Gives the nodes' records in breadth-first order, and their (key, branch) pairs."""
    root = _Piece(np.zeros((1, at.FIELDS + 2 * rules.classes)), (block, np.empty_like(block)))
    size = len(block) // (len(data.column_kind) + at.EXTRA_LINES)
    root.records[0, [at.SIZE, at.SEED]] = size, seed
    if threads == 1 or len(block) < _LEAST_WORDS_TO_SHARE:
        return _join([_grow_piece(root, data, rules, table, size)])
    largest_whole, pieces = size // (threads * _PIECES_PER_THREAD), []
    with ThreadPoolExecutor(threads) as pool:
        running = {pool.submit(_grow_piece, root, data, rules, table, largest_whole)}
        while running:
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for piece in (future.result() for future in finished):
                pieces.append(piece)
                for child in sorted(piece.children, key=lambda child: -child.records[0, at.SIZE]):
                    running.add(pool.submit(_grow_piece, child, data, rules, table, largest_whole))
    return _join(pieces)


def _grow_piece(piece: _Piece, data: Data, rules: Rules, table: Floats, largest_whole: int) -> _Piece:
    assert piece.arenas is not None
    size, classes, columns = int(piece.records[0, at.SIZE]), max(rules.classes, 1), len(data.column_kind)
    most_levels = int(data.level_count.max(initial=0)) + 2
    present = min(most_levels, size + 2)
    room = Room(
        np.empty((4, classes)),
        np.empty((present, classes + 2)),
        np.empty(present),
        np.empty(present, np.int32),
        np.zeros(present, np.bool_),
        np.zeros((columns + 1, 3)),
        np.empty(columns, np.int32),
    )
    by_row, deviation, cursor = (
        (np.empty(size, np.uint16), np.empty(size, np.int32), np.empty(size, np.int32)),
        np.empty(size),
        np.empty(most_levels, np.int64),
    )
    records, keys, arenas, state = piece.records, piece.keys, piece.arenas, np.array([0, 1, 0], np.int64)
    records[0, [at.OFFSET, at.NEXT_PENDING]] = 0, -1
    # A piece costs about as much as a small subtree, so the children of a split with very many stay together.
    first_split_only = size > largest_whole
    while state[0] >= 0:
        if first_split_only and state[1] > 1:
            if state[1] <= 64:
                break
            first_split_only = False
        records, keys = (
            _with_room(array, used, most_levels + size // 8) for array, used in ((records, state[1]), (keys, state[2]))
        )
        limit = 1 if first_split_only else -1
        words = grow_nodes(data, rules, room, table, arenas, records, keys, by_row, deviation, cursor, state, limit)
        if data.cancel[0]:
            raise Cancelled
        if words:
            records[state[1] :] = 0
            arenas = (_enlarged(arenas[0], 2 * words), _enlarged(arenas[1], 2 * words))
    if state[0] >= 0:
        for child in range(1, state[1]):
            begin = int(records[child, at.OFFSET])
            own = slice(begin, begin + int(records[child, at.SIZE]) * (columns + at.EXTRA_LINES))
            piece.children.append(_Piece(records[child : child + 1].copy(), (arenas[0][own], arenas[1][own])))
    piece.records, piece.keys, piece.arenas = records[: state[1]], keys[: state[2]], None
    return piece


def _with_room(array: Floats, used: int, wanted: int) -> Floats:
    return array if used + wanted <= len(array) else _enlarged(array[:used], 2 * used + wanted)


def _enlarged(array: np.ndarray, length: int) -> np.ndarray:
    larger = np.zeros((length, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def _join(pieces: list[_Piece]) -> tuple[Floats, Floats]:
    """The first piece holds the root."""
    start_of, node_count, key_count = {}, 0, 0
    for piece in pieces:
        start_of[piece] = node_count
        piece.records[:, at.FIRST_CHILD] += node_count
        piece.records[:, at.KEY_START] += key_count
        node_count, key_count = node_count + len(piece.records), key_count + len(piece.keys)
    records, keys = (
        np.concatenate([piece.records for piece in pieces]),
        np.concatenate([piece.keys for piece in pieces]),
    )
    for piece in pieces:
        for way, child in enumerate(piece.children, start=1):
            records[start_of[piece] + way] = records[start_of.get(child, start_of[piece] + way)]
    order = breadth_first(records[:, at.FIRST_CHILD].astype(np.int32), records[:, at.CHILD_COUNT].astype(np.int32))
    records = records.take(order, axis=0)
    return records, keys.take(
        spans(records[:, at.KEY_START].astype(np.int32), records[:, at.KEY_COUNT].astype(np.int32)), axis=0
    )
