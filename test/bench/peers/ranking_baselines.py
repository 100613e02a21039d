"""Top-10 lists from three classic recommenders, at several settings each, for ranking.ts to evaluate."""

import json
import sys
from pathlib import Path

import numpy as np
from scipy import linalg, sparse

REGULARIZATIONS = (100, 300, 1000, 3000, 10000)
POWERS = (2, 4, 6, 8, 12)

settings = json.loads(sys.argv[1])
directory, item_count = Path(settings["directory"]), settings["itemCount"]
values, indices, indptr = (np.fromfile(directory / name, dtype) for name, dtype in (("values", "f4"), ("indices", "i4"), ("indptr", "i4")))
training_ratings = sparse.csr_array((values, indices, indptr), shape=(len(indptr) - 1, item_count))
likes = (training_ratings >= 4).astype("f4")
like_counts = likes.sum(axis=0)


def to_dense_ratings(histories):
    ratings = np.zeros((len(histories), item_count), "f4")
    for row, history in zip(ratings, histories):
        for item, rating in history:
            row[item] = rating
    return ratings


def select_top_10(scores, ratings):
    """Excludes rated items. Ties, as for a user with no likes, are broken by like count."""
    keys = (np.broadcast_to(-like_counts, ratings.shape), -np.broadcast_to(scores, ratings.shape), ratings > 0)
    return np.lexsort(keys)[:, :10].tolist()


scenarios = [to_dense_ratings(histories) for histories in json.loads((directory / "histories.json").read_text())]
results = [{"popularity": [select_top_10(like_counts, ratings)], "user-kNN": [], "EASE": []} for ratings in scenarios]

row_norms = np.sqrt(training_ratings.power(2).sum(axis=1))
for ratings, result in zip(scenarios, results):
    cosines = (training_ratings @ ratings.T) / row_norms[:, None] / np.linalg.norm(ratings, axis=1)
    result["user-kNN"] = [select_top_10((likes.T @ cosines**power).T, ratings) for power in POWERS]

# Steck (2019): with P = (X'X + regularization I)^-1, a row x scores x - x P / diag(P).
gram = (likes.T @ likes).toarray()
for regularization in REGULARIZATIONS:
    precision = linalg.inv(gram + np.diag(np.full(item_count, regularization, "f4")))
    for ratings, result in zip(scenarios, results):
        liked = (ratings >= 4).astype("f4")
        result["EASE"].append(select_top_10(liked - liked @ precision / precision.diagonal(), ratings))

print(json.dumps(results))
