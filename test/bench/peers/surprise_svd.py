"""Five folds of Surprise's SVD with its default settings. Usage: surprise_svd.py ml-1m.zip JOB_COUNT"""

import json
import sys
import tempfile
import zipfile

import surprise
from surprise.model_selection import KFold, cross_validate

with tempfile.TemporaryDirectory() as directory:
    path = zipfile.ZipFile(sys.argv[1]).extract("ml-1m/ratings.dat", directory)
    data = surprise.Dataset.load_from_file(path, surprise.Reader("ml-1m"))
folds = cross_validate(surprise.SVD(random_state=1), data, cv=KFold(5, random_state=1), n_jobs=int(sys.argv[2]))
metrics = {"rmse": folds["test_rmse"], "mae": folds["test_mae"], "trainSeconds": folds["fit_time"]}
print(json.dumps({name: sum(values) / 5 for name, values in metrics.items()}))
