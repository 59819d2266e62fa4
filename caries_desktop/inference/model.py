"""Runs an ONNX graph."""

import os

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from ..domain.encoding import Rows

Risks = NDArray[np.float64]

_OUTSIDE_WEIGHTS_FOLDER = "session.model_external_initializers_file_folder_path"


class Model:
    """A graph with one float32 input, [children, items], and an output `probabilities`.

    The last column of that output is the chance of the outcome.
    """

    def __init__(self, graph: bytes) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # failures are raised; they need not be printed as well
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Or a graph could take weights from the working folder, which no hash covers.
        options.add_session_config_entry(_OUTSIDE_WEIGHTS_FOLDER, os.devnull)
        self._session = onnxruntime.InferenceSession(
            graph, options, providers=["CPUExecutionProvider"], enable_fallback=False
        )
        self._input = self._session.get_inputs()[0].name

    def risks(self, rows: Rows) -> Risks:
        if not len(rows):
            return np.empty(0)
        (probabilities,) = self._session.run(["probabilities"], {self._input: rows})
        return np.asarray(probabilities[:, -1], dtype=np.float64)
