"""Cross-validating every algorithm with every pruning method. No peer does the same work."""

from core.progress import Progress
from core.study.judging.compare import compare
from core.study.warmup import warm_up
from tests.benchmarks.timing import Timing, best_of, generated
from tests.benchmarks.trial import Trial


def run():
    warm_up(Progress())
    for rows in (1_000, 100_000, 1_000_000):
        trial = Trial(generated(rows))
        yield Timing(f"Compare 24 trees, {rows:,} x 20", best_of(lambda: compare(*trial.study(), Progress()), 1))
