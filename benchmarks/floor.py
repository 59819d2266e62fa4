"""The least that `score` could do in Python: floor.py ANSWERS OUT ROWS.npy CALLS

It splits the file, makes as many ONNX calls and writes as many rows, but understands nothing.
"""

import csv
import sys

import numpy as np

from caries_desktop.domain.shipped import shipped_pack_folder
from caries_desktop.inference.model import Model

answers, out, rows_file, calls = sys.argv[1:]
model, rows = Model((shipped_pack_folder() / "model.onnx").read_bytes()), np.load(rows_file)
for _ in range(int(calls)):
    model.risks(rows)
with open(answers, newline="") as source, open(out, "w", newline="") as target:
    csv.writer(target).writerows(row[:7] for row in csv.reader(source))
