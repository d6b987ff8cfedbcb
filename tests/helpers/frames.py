"""Turning a pandas frame into a Table, without a file between them."""

import numpy as np
import pandas as pd

from core.table.columns import Column, ColumnSpec, Kind, Table


def table_of(columns):
    return Table(tuple(_column(str(name), series) for name, series in pd.DataFrame(columns).items()))


def _column(name, series):
    if pd.api.types.is_datetime64_any_dtype(series):
        return Column(ColumnSpec(name, Kind.DATE), (series - pd.Timestamp(0)).dt.total_seconds().to_numpy())
    if pd.api.types.is_numeric_dtype(series):
        return Column(ColumnSpec(name, Kind.NUMBER), series.to_numpy(np.float64))
    codes, levels = pd.factorize(series)
    return Column(ColumnSpec(name, Kind.CATEGORY, tuple(map(str, levels))), np.where(codes < 0, np.nan, codes))
