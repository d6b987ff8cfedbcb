"""scikit-learn's tree and forest, Weka's J48 and R's rpart at their defaults, on a case's folds.

Each gives (estimates, mean leaves), where estimates has a line per row: class probabilities in sorted order of the
classes, or the number. Their results are kept in the temporary folder, as they never change.
"""

import io
import re
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

CACHE = Path(tempfile.gettempdir()) / "treewright-accuracy"
WEKA = "/usr/share/java/weka.jar"
RPART = """
library(rpart)
rows <- read.csv(file("stdin"), stringsAsFactors=TRUE, na.strings="")
fold <- rows$fold; rows$fold <- NULL
out <- matrix(0, nrow(rows), max(1, nlevels(rows$target)) + 1)
for (k in unique(fold)) {
  fit <- rpart(target ~ ., rows[fold != k, ], xval=0)
  estimates <- as.matrix(predict(fit, rows[fold == k, ]))
  out[fold == k, seq_len(ncol(estimates))] <- estimates
  out[fold == k, ncol(out)] <- sum(fit$frame$var == "<leaf>")
}
write.csv(out, row.names=FALSE)
"""


def peer_results(case):
    peers = {"scikit-learn": _tree, "rpart": _rpart, "forest": _forest} | ({} if case.is_regression else {"J48": _j48})
    if "business" in case.group:  # Larger leaves rank rows better than the default, and so set a higher bar.
        peers["forest of 5-row leaves"] = partial(_forest, min_samples_leaf=5)
    CACHE.mkdir(exist_ok=True)
    fingerprint = pd.util.hash_pandas_object(case.frame.assign(fold=case.fold)).sum()
    for name, peer in peers.items():
        path = CACHE / f"{case.name.replace('/', '-')}-{name}-{fingerprint:x}.npz"
        if not path.exists():
            np.savez(path, *peer(case))
        with np.load(path) as saved:
            yield name, saved["arr_0"], float(saved["arr_1"])


def _coded(frame):
    """Plain names for columns and levels, in sorted order, so that no peer trips over a spelling."""
    coded = {}
    for position, (name, column) in enumerate(frame.items()):
        if column.dtype.kind not in "if":
            column = column.map({level: f"v{code:04}" for code, level in enumerate(sorted(column.dropna().unique()))})
        coded[name if name == "target" else f"x{position}"] = column
    return pd.DataFrame(coded)


def _by_fold(case, fit_and_predict):
    estimates, leaves = np.zeros((len(case.frame), 1 if case.is_regression else case.frame["target"].nunique())), []
    for fold in np.unique(case.fold):
        test = case.fold == fold
        estimates[test], leaf_count = fit_and_predict(~test, test)
        leaves.append(leaf_count)
    return estimates, np.mean(leaves)


def _scikit_learn(case, model):
    x, y = pd.get_dummies(case.frame.drop(columns="target"), dtype=float).to_numpy(), case.frame["target"].to_numpy()

    def fit_and_predict(train, test):
        model.fit(x[train], y[train])
        estimates = model.predict(x[test])[:, None] if case.is_regression else model.predict_proba(x[test])
        return estimates, model.get_n_leaves() if hasattr(model, "tree_") else np.nan

    return _by_fold(case, fit_and_predict)


def _tree(case):
    return _scikit_learn(
        case, (DecisionTreeRegressor if case.is_regression else DecisionTreeClassifier)(random_state=0)
    )


def _forest(case, **settings):
    kind = RandomForestRegressor if case.is_regression else RandomForestClassifier
    return _scikit_learn(case, kind(random_state=0, **settings))


def _rpart(case):
    rows = _coded(case.frame).assign(fold=case.fold).to_csv(index=False)
    done = subprocess.run(["Rscript", "-e", RPART], input=rows, capture_output=True, check=True, text=True)
    out = pd.read_csv(io.StringIO(done.stdout)).to_numpy(float)
    return out[:, :-1], out[:, -1].mean()


def _j48(case):
    frame, header = _coded(case.frame), "@relation case\n"
    for name, column in frame.items():
        kind = "numeric" if column.dtype.kind in "if" else "{" + ",".join(sorted(column.dropna().unique())) + "}"
        header += f"@attribute {name} {kind}\n"

    def fit_and_predict(train, test):
        with tempfile.TemporaryDirectory() as folder:
            for name, rows in (("train", train), ("test", test)):
                cells = frame[rows].to_csv(index=False, header=False, na_rep="?")
                Path(folder, f"{name}.arff").write_text(f"{header}@data\n{cells}")

            def weka(flags):
                command = ["java", "-XX:TieredStopAtLevel=1", "-cp", WEKA, "weka.classifiers.trees.J48", *flags.split()]
                return subprocess.run(command, cwd=folder, capture_output=True, check=True, text=True).stdout

            leaves = re.search(r"Number of Leaves\s*:\s*(\d+)", weka("-t train.arff -no-cv -d model"))[1]
            lines = [line for line in weka("-l model -T test.arff -p 0 -distribution").splitlines() if "*" in line]
        return [[float(share) for share in line.split()[-1].replace("*", "").split(",")] for line in lines], int(leaves)

    return _by_fold(case, fit_and_predict)
