"""Single passes up or down a tree whose children follow their parent."""

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.kernels import inner, kernel


@kernel
def sum_from_root(parent: Ints, values: Floats) -> Floats:
    for node in range(1, len(parent)):
        values[node] += values[parent[node]]
    return values


@kernel
def sum_to_root(parent: Ints, values: Floats) -> Floats:
    for node in range(len(parent) - 1, 0, -1):
        values[parent[node]] += values[node]
    return values


@inner
def scramble(state: np.uint64) -> np.uint64:
    """One step of SplitMix64 (Steele, Lea and Flood 2014)."""
    state += np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@kernel
def hash_paths(parent: Ints, first_child: Ints, split_hash: NDArray[np.uint64]) -> NDArray[np.uint64]:
    hashes = np.zeros(len(parent), np.uint64)
    for node in range(1, len(parent)):
        above = parent[node]
        hashes[node] = scramble(scramble(hashes[above] ^ split_hash[above]) + np.uint64(node - first_child[above]))
    return hashes


@inner
def uniform(seed: int, draw: int) -> float:
    """A number in [0, 1) that depends on its arguments alone, so threads cannot change a random draw."""
    return (scramble(scramble(np.uint64(seed)) + np.uint64(draw)) >> np.uint64(11)) * 2.0**-53


@kernel
def breadth_first(first_child: Ints, child_count: Ints) -> Ints:
    """The nodes that node 0 leads to, in the order in which a tree keeps them."""
    order, count = np.zeros(len(first_child), np.int32), 1
    for slot in range(len(order)):
        for way in range(child_count[order[slot]] if slot < count else 0):
            order[count] = first_child[order[slot]] + way
            count += 1
    return order[:count]
