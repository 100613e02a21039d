"""Runs implicit's ALS on the benchmark's arrays, and scores its factors and Hushpick's with implicit's own loss."""

import json
import sys
from pathlib import Path

import implicit
import numpy as np
import scipy.sparse
from implicit.cpu.als import AlternatingLeastSquares, calculate_loss
from threadpoolctl import threadpool_limits

# implicit requires a single-threaded BLAS, because it runs its own threads.
threadpool_limits(1, "blas")

settings = json.loads(sys.argv[1])
directory, factor_count, regularization = Path(settings["directory"]), settings["factorCount"], settings["regularization"]


def read_factors(name):
    return np.fromfile(directory / name, "f4").reshape(-1, factor_count)


indptr, indices = (np.fromfile(directory / name, "i4") for name in ("indptr", "indices"))
initial_factors = read_factors("initialFactors")
shape = (len(indptr) - 1, len(initial_factors))
confidence = scipy.sparse.csr_matrix((1 + np.fromfile(directory / "values", "f4"), indices, indptr), shape=shape)

model = AlternatingLeastSquares(factor_count, regularization, iterations=settings["epochCount"], num_threads=settings["threadCount"])
model.cg_steps = settings["stepCount"]
model.user_factors, model.item_factors = np.zeros((shape[0], factor_count), "f4"), initial_factors
seconds = []
model.fit(confidence, show_progress=False, callback=lambda epoch, elapsed, loss: seconds.append(elapsed))

result = {
    "version": implicit.__version__,
    "seconds": seconds,
    "loss": calculate_loss(confidence, model.user_factors, model.item_factors, regularization),
    "hushpickLoss": calculate_loss(confidence, read_factors("userFactors"), read_factors("itemFactors"), regularization),
}
print(json.dumps(result))
