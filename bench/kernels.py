"""Times SciPy on the graph in a folder. It leaves its vectors there, and prints its seconds as JSON."""

import json
import sys
import time
from pathlib import Path

import numpy as np
from scipy import sparse

DAMPING, TOLERANCE, POWER = 0.85, 1e-10, 3
folder, nodes = Path(sys.argv[1]), int(sys.argv[2])
seconds = {}


def record(name, work):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    seconds[name] = min(times)
    np.asarray(result, dtype="<f8").tofile(folder / name)


def power_iteration():
    rank = np.full(nodes, 1 / nodes)
    while True:
        after = follow @ rank
        after += (1 - after.sum()) / nodes  # jumps, and the rank of pages without edges
        if np.abs(after - rank).sum() * DAMPING / (1 - DAMPING) <= TOLERANCE:
            return after
        rank = after


def sums():
    active = passive = np.ones(nodes)
    for _ in range(POWER):
        active, passive = forward @ active, backward @ passive
    return active, passive


# Each matrix is built beforehand, in the form that is fastest to multiply.
source, target, weight = np.fromfile(folder / "edges", dtype="<i4").reshape(-1, 3).T
forward = sparse.csr_matrix((weight.astype(float), (source, target)), shape=(nodes, nodes))
backward = forward.T.tocsr()
follow = backward.copy()
follow.data = DAMPING / np.diff(forward.indptr)[follow.indices]
record("scipy", power_iteration)
record("sums", sums)
print(json.dumps(seconds))
