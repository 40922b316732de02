"""The worth of the average deal, which a deal's luck is measured from."""

import numpy as np

from gin_rummy.evaluation import profile
from gin_rummy.evaluation.model import Model
from training.styles import SELF, fixed_style
from training.tables import face, open_tables


def with_average_deal(model: Model, rng: np.random.Generator) -> Model:
    values, style = [], fixed_style(SELF, (profile.SOUND, profile.SOUND), for_points=True)
    for _ in range(120):
        decisions = face(model, open_tables(128, rng, style))
        best = decisions.row_values.max(axis=1)
        np.maximum.at(best, decisions.declarations.position, decisions.knock_values)
        from_stock = decisions.row_values[decisions.appraisal.cards == decisions.positions.upcard[:, None]]
        values.append((best.mean(), from_stock.mean()))
    return model._replace(average_deal=np.mean(values, axis=0).astype(np.float32))
