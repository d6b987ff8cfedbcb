"""C4.5's error-based pruning with subtree raising (Quinlan 1993, ch. 4), as J48 does it."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from core.arrays import Floats, Ints, Mask
from core.growing.layout import J48_EQUAL, Words
from core.kernels import inner, int64, kernel
from core.progress import Progress
from core.pruning.pruned import Pruned
from core.tree.grafting import relinked
from core.tree.routing import Tests, branch_for, tests_of
from core.tree.tally import Sample
from core.tree.tree import SHARED, Stop, Tree

_SLACK = 0.1 + J48_EQUAL
# A frame is a visit to a node. A trial visit only adds up the charges of sending rows through a branch.
_NODE, _BEGIN, _END, _TOP, _PHASE, _IS_TRIAL, _CALLER, _FRAME_FIELDS = range(8)
_ARRIVE, _CHILDREN_DONE, _TRIAL_DONE = range(3)
_AS_LEAF, _AS_SUBTREE, _IS_CUT, _WAS_RAISED = range(4)


def error_based(
    tree: Tree, sample: Sample, confidence: float, raising: bool, locked: Mask, progress: Progress
) -> Pruned:
    """`sample` holds the rows that the tree was grown on."""
    unit, classes = tree.case_weight, tree.class_weight.shape[1]
    source, counts, verdicts = np.arange(len(tree)), np.zeros((len(tree), 2, classes)), np.zeros((len(tree), 4))
    bound = (confidence, NormalDist().inv_cdf(1 - confidence))
    cancel = np.frombuffer(progress.flag, np.uint8)
    rows = sample.rows.astype(np.int32)
    _prune(tests_of(tree), sample.matrix, sample.target, sample.weights / unit, rows, bound, raising, locked, cancel,
           source, counts, verdicts)  # fmt: skip
    progress.check()
    class_weight, class_rows = counts[:, 0] * unit, counts[:, 1]
    pooled = replace(
        tree,
        weight=class_weight.sum(axis=1),
        class_weight=class_weight,
        rows=class_rows.sum(axis=1),
        class_rows=class_rows,
    )
    is_cut, took_in_rows = verdicts[:, _IS_CUT] > 0, ~np.isclose(pooled.weight, tree.weight)
    pooled = replace(pooled, stop=np.where(took_in_rows, np.uint8(Stop.RAISED), tree.stop))
    pooled = pooled.take(np.arange(len(tree)), is_cut, np.full(len(tree), Stop.PRUNED, np.uint8))
    sentence = "as one leaf it is charged {} errors, and its branches {}; they must save more than 0.1."
    figures = verdicts[:, _AS_LEAF], verdicts[:, _AS_SUBTREE]
    return Pruned(*relinked(pooled, source, tree.first_child), sentence, figures, verdicts[:, _WAS_RAISED] > 0)


@inner
def _upper_limit(cases: float, errors: float, z: float) -> float:
    if errors + 0.5 >= cases:
        return max(cases, errors)
    rate = (errors + 0.5) / cases
    reach = z * np.sqrt(rate * (1 - rate) / cases + z * z / (4 * cases * cases))
    return cases * (rate + z * z / (2 * cases) + reach) / (1 + z * z / cases)


@inner
def charge(class_weights: Floats, bound: tuple[float, float]) -> float:
    """The errors to expect of a leaf, at most. `bound` is the confidence and its normal quantile."""
    cases = largest = 0.0
    for weight in class_weights:
        cases, largest = cases + weight, max(largest, weight)
    if cases < J48_EQUAL:
        return 0.0
    errors = cases - largest
    if errors >= 1:
        return _upper_limit(cases, errors, bound[1])
    flawless = cases * (1 - bound[0] ** (1 / cases))
    return flawless + errors * (_upper_limit(cases, 1.0, bound[1]) - flawless)


@inner
def _count(rows: Ints, parts: Floats, target: Floats, weights: Floats, counts: Floats) -> None:
    for k in range(counts.shape[1]):
        counts[0, k] = counts[1, k] = 0.0
    for slot in range(len(rows)):
        k = int64(target[rows[slot]])
        counts[0, k] += parts[slot] * weights[rows[slot]]
        counts[1, k] += parts[slot]


@inner
def _plan(
    tests: Tests, node: int, values: Floats, weights: Floats, rows: Ints, parts: Floats, branch: Ints, sizes: Words,
    shares: Floats,
) -> int:  # fmt: skip
    """Find each row's branch, and each branch's size and share. The last is for the rows that have no branch."""
    ways, shared, known = len(sizes) - 1, 0, 0.0
    for way in range(ways + 1):
        sizes[way], shares[way] = 0, 0.0
    for slot in range(len(rows)):
        way = branch_for(tests, node, values[rows[slot]])
        if way == SHARED:
            shared += 1
        else:
            way = ways if way < 0 else way
            sizes[way] += 1
            shares[way] += parts[slot] * weights[rows[slot]]
        branch[slot] = way
    for way in range(ways):
        known += shares[way]
    total = sizes[ways]
    for way in range(ways):
        shares[way] = shares[way] / known if known > 0 else 1 / ways
        sizes[way] += shared * (shares[way] > 0)
        total += sizes[way]
    return total


@inner
def _deal(branch: Ints, begin: int, cursors: Words, shares: Floats, rows: Ints, parts: Floats) -> None:
    for slot in range(len(branch)):
        is_shared = branch[slot] == SHARED
        for way in range(0 if is_shared else branch[slot], len(cursors) - 1 if is_shared else branch[slot] + 1):
            share = shares[way] if is_shared else 1.0
            if share > 0:
                rows[cursors[way]], parts[cursors[way]] = rows[begin + slot], parts[begin + slot] * share
                cursors[way] += 1


@kernel
def _prune(
    tests: Tests, matrix: Floats, target: Floats, weights: Floats, start_rows: Ints, bound: tuple[float, float],
    raising: bool, locked: Mask, cancel: np.ndarray, source: Words, counts: Floats, verdicts: Floats,
) -> None:  # fmt: skip
    """Visit the nodes depth first, each with its own range of `rows`. Raising redirects a place through `source`."""
    most = 2 * len(source) + 2
    frames, charges = np.zeros((most, _FRAME_FIELDS), np.int64), np.zeros(most)
    sizes, shares, scratch = np.empty(most, np.int64), np.empty(most), np.empty((2, counts.shape[2]))
    rows, parts, branch = (
        np.empty(len(start_rows), np.int32),
        np.empty(len(start_rows)),
        np.empty(len(start_rows), np.int32),
    )
    for slot in range(len(rows)):
        rows[slot], parts[slot] = start_rows[slot], 1.0
    frames[1, _END] = frames[1, _TOP] = len(rows)
    depth = 1
    while depth and not cancel[0]:
        frame = frames[depth]
        place, begin, end, top, is_trial = frame[_NODE], frame[_BEGIN], frame[_END], frame[_TOP], frame[_IS_TRIAL]
        node = source[place]
        first, ways = tests.first_child[node], 0 if verdicts[node, _IS_CUT] else tests.child_count[node]
        if frame[_PHASE] == _ARRIVE:
            own = scratch if is_trial else counts[node]
            if not (is_trial and ways):
                _count(rows[begin:end], parts[begin:end], target, weights, own)
            if not ways or (is_trial and begin == end):
                charges[frame[_CALLER]] += 0.0 if ways else charge(own[0], bound)
                depth -= 1
                continue
            values, own_sizes = matrix[tests.column[node]], sizes[: ways + 1]
            total = _plan(tests, node, values, weights, rows[begin:end], parts[begin:end], branch, own_sizes, shares)
            if top + total > len(rows):
                old_rows, old_parts = rows, parts
                rows, parts = np.empty(2 * (top + total), np.int32), np.empty(2 * (top + total))
                for slot in range(top):
                    rows[slot], parts[slot] = old_rows[slot], old_parts[slot]
            # With no row shared, the children take over the node's own range, so a deep chain needs no more room.
            in_place, offset = total == end - begin, 0
            for way in range(ways + 1):
                child = frames[depth + 1 + way]
                child[_BEGIN] = (begin if in_place else top) + offset
                child[_END], child[_TOP] = child[_BEGIN] + sizes[way], top if in_place else top + total
                child[_NODE], child[_PHASE], child[_IS_TRIAL], child[_CALLER] = first + way, _ARRIVE, is_trial, depth
                sizes[way], offset = top + offset, offset + sizes[way]
            _deal(branch[: end - begin], begin, own_sizes, shares, rows, parts)
            for slot in range(total * in_place):
                rows[begin + slot], parts[begin + slot] = rows[top + slot], parts[top + slot]
            staying = slice(frames[depth + 1 + ways, _BEGIN], frames[depth + 1 + ways, _END])
            _count(rows[staying], parts[staying], target, weights, scratch)
            frame[_PHASE], charges[depth] = _CHILDREN_DONE, charge(scratch[0], bound)
            depth += ways
            continue
        result = charges[depth]
        if not is_trial:
            heaviest, heaviest_weight = first, 0.0
            for place_below in range(first, first + ways):
                weight = 0.0
                for class_weight in counts[source[place_below], 0]:
                    weight += class_weight
                if weight >= heaviest_weight - J48_EQUAL:
                    heaviest, heaviest_weight = place_below, weight
            as_raised = result if frame[_PHASE] == _TRIAL_DONE else np.inf
            if frame[_PHASE] == _CHILDREN_DONE:
                verdicts[node, _AS_LEAF], verdicts[node, _AS_SUBTREE] = charge(counts[node, 0], bound), result
                below = source[heaviest]
                if raising and not locked[node] and tests.child_count[below] and not verdicts[below, _IS_CUT]:
                    frame[_PHASE], charges[depth], trial = _TRIAL_DONE, 0.0, frames[depth + 1]
                    trial[_NODE], trial[_BEGIN], trial[_END], trial[_TOP] = heaviest, begin, end, top
                    trial[_PHASE], trial[_IS_TRIAL], trial[_CALLER] = _ARRIVE, True, depth
                    depth += 1
                    continue
            result = verdicts[node, _AS_SUBTREE]
            if not locked[node] and verdicts[node, _AS_LEAF] <= min(result, as_raised) + _SLACK:
                verdicts[node, _IS_CUT], result = True, verdicts[node, _AS_LEAF]
            elif as_raised <= result + _SLACK:
                source[place], frame[_PHASE] = source[heaviest], _ARRIVE
                verdicts[source[place], _WAS_RAISED] = True
                continue
        charges[frame[_CALLER]] += result
        depth -= 1
