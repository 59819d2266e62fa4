"""What a graph must prove before it becomes a pack."""

from collections.abc import Sequence

import numpy as np

from caries_desktop.domain.encoding import Rows
from caries_desktop.domain.errors import UserError
from caries_desktop.domain.survey import Item
from caries_desktop.inference.model import Model

from ..data.dataset import ages_in
from ..data.views import blanked
from ..evaluation.calibration import Calibration
from ..search.recipe import Fitted
from .graph import Graph

HABITS_ASTRAY = "A better habit can raise the estimate, so habits are listed without figures."
_PARITY_TOLERANCE = 1e-4
_DIRECTION_TOLERANCE = 1e-6
_INVENTED_ROWS = 2_000
_POINTS_IN_A_RANGE = 21


def possible_codes(item: Item) -> Rows:
    """Every answer or, for a number with too many, an even spread."""
    if item.choices or not item.number:
        return np.array([item.code(option.value) for option in item.choices], dtype=np.float32)
    spread = np.linspace(item.number.low, item.number.high, _POINTS_IN_A_RANGE)
    return np.asarray(np.round(spread) if item.number.whole else spread, dtype=np.float32)


def invented_rows(items: Sequence[Item], count: int = _INVENTED_ROWS) -> Rows:
    """Random answers, from none blank in the first row to all but age in the last."""
    random = np.random.default_rng(0)
    rows = np.column_stack([random.choice(possible_codes(item), count) for item in items])
    return blanked(items, rows, np.linspace(0, 1, count)[:, None], False, random)


def exported(fitted: Fitted, calibration: Calibration, real_rows: Rows) -> tuple[bytes, float]:
    """The graph and its largest disagreement with the model. Converters can be silently wrong."""
    graph = Graph()
    scores = fitted.scorer.write(graph, fitted.design.write(graph))
    names = [item.id for item in fitted.items]
    content = graph.finish(calibration.write(graph, scores, names), len(names))

    all_blank = np.full((1, len(names)), np.nan, dtype=np.float32)
    rows = np.vstack([real_rows, invented_rows(fitted.items), all_blank])
    expected = calibration.risks(fitted.scores(rows), ages_in(fitted.items, rows))
    error = float(np.abs(Model(content).risks(rows) - expected).max())
    if not error <= _PARITY_TOLERANCE:
        raise UserError(
            f"No pack is written, as the ONNX graph differs from the model by {error:.2g}: "
            "leave this kind of model out with --classifiers."
        )
    return content, error


def habits_going_astray(model: Model, items: Sequence[Item]) -> list[str]:
    """The habits for which a better answer can raise the estimate."""
    rows = invented_rows(items)
    astray = []
    for at, item in enumerate(items):
        if not item.habit:
            continue
        target = item.code(item.habit.recommended)
        codes = np.union1d(possible_codes(item), np.float32(target))
        variants = np.repeat(rows[None], len(codes), axis=0)
        variants[:, :, at] = codes[:, None]
        risks = model.risks(variants.reshape(-1, len(items))).reshape(len(codes), -1)
        if item.habit.better:
            harm = np.diff(risks, axis=0) * (1 if item.habit.better == "higher" else -1)
        else:
            harm = risks[codes == np.float32(target)] - risks
        if harm.max(initial=0) > _DIRECTION_TOLERANCE:
            astray.append(item.id)
    return astray
