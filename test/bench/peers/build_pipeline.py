"""The pipeline that a Python user would write for ML-10M: load with pandas, train implicit's ALS, solve a dense EASE."""

import json
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import scipy.sparse
from implicit.cpu.als import AlternatingLeastSquares
from scipy.linalg import lapack
from threadpoolctl import threadpool_limits

settings = json.loads(sys.argv[1])
thread_count = settings["threadCount"]
seconds = {}


def time_stage(name, function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    seconds[name] = time.perf_counter() - start
    return result


def load_ratings():
    with zipfile.ZipFile(settings["path"]) as archive:
        name = next(name for name in archive.namelist() if name.endswith("ratings.dat"))
        # Splitting at ":" keeps pandas on its C parser, which "::" would not.
        dtypes = {0: "i4", 2: "i4", 4: "f4"}
        table = pd.read_csv(archive.open(name), sep=":", header=None, usecols=list(dtypes), dtype=dtypes)
    return scipy.sparse.csr_matrix((table[4], (pd.factorize(table[0])[0], pd.factorize(table[2])[0])))


def train_als(ratings):
    with threadpool_limits(1, "blas"):
        AlternatingLeastSquares(64, 20, iterations=10, num_threads=thread_count).fit(ratings, show_progress=False)


def compute_gram_matrix(ratings):
    likes = (ratings >= 4).astype("f4")
    by_item = likes.T.tocsr()
    gram = np.empty((likes.shape[1], likes.shape[1]), "f4")

    def fill_rows(start_row):
        (by_item[start_row : start_row + 128] @ likes).toarray(out=gram[start_row : start_row + 128])

    with ThreadPoolExecutor(thread_count) as pool:
        list(pool.map(fill_rows, range(0, len(gram), 128)))
    return gram


def solve_ease(gram):
    """In place, in 32 bits and by Cholesky, which is half the work of a general inverse."""
    gram[np.diag_indices_from(gram)] += 500
    with threadpool_limits(thread_count, "blas"):
        factor, error_code = lapack.spotrf(gram.T, overwrite_a=True)
        assert not error_code
        upper, _ = lapack.spotri(factor, overwrite_c=True)
    weights = upper + upper.T
    weights /= -np.diag(upper)
    np.fill_diagonal(weights, 0)
    return weights


ratings = time_stage("load", load_ratings)
time_stage("implicit", train_als, ratings)
time_stage("EASE inverse", solve_ease, time_stage("EASE Gram matrix", compute_gram_matrix, ratings))
print(json.dumps(seconds))
