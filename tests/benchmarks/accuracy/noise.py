"""How often noise gives the root and a rare class gives a tree: python -m tests.benchmarks.accuracy.noise"""

from itertools import count, product

import numpy as np
import pandas as pd

from tests.helpers.studies import result_of

TARGETS = (0.5, 0.15, 0.02, "three classes", "normal", "skewed")  # A number is the rate of one of two classes.


def leaves(rows, target, seed, lift=1):
    """With a lift, the rate is that many times higher in the sixth of the rows that have a > 1."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(rows, 6)).round(3), columns=list("abcdef"))
    frame = frame.assign(g=random.choice(list("pqrst"), rows), k=random.choice(["u", "v"], rows))
    if target == "three classes":
        y = random.choice(list("xyz"), rows)
    elif isinstance(target, str):
        y = (random.normal if target == "normal" else random.lognormal)(size=rows)
    else:
        y = np.where(random.random(rows) < target * np.where(frame.a > 1, lift, 1), "yes", "no")
    return result_of(frame.assign(y=y)).model.tree.leaf_count


if __name__ == "__main__":
    seeds = count(50_000)
    kinds = [(rows, target) for rows, target in product((60, 200, 1000, 4000), TARGETS) if target != 0.02 or rows > 200]
    roots = [leaves(*kind, next(seeds)) == 1 for kind in kinds for _ in range(20)]
    print(f"Noise gave the root in {sum(roots)} of {len(roots)} tables.")
    trees = [leaves(5000, 0.008, seed, lift=8) > 1 for seed in range(100, 140)]
    print(f"A class of 1.7% with a signal gave a tree in {sum(trees)} of {len(trees)} tables.")
