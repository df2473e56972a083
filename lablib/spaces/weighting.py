"""The weightings of the thesis's Table 4.2. A column plays the part of its "document"."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from lablib._support import arguments
from lablib.spaces import matrices
from lablib.spaces.matrices import Matrix

_LOCAL: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "tf": np.asarray,
    "log": np.log1p,
    "sqrt": np.sqrt,
    "binary": np.sign,
}
_GLOBAL = ("cf", "df", "idf", "log-idf", "entropy")
_COMBINED = {"tfidf": ("log", "log-idf"), "log-entropy": ("log", "entropy")}
_OTHER_NAMES = {"log-tf": "log", "tf-idf": "tfidf", "tf.idf": "tfidf", "raw": "tf"}
WEIGHTINGS = (*_LOCAL, *_GLOBAL, *_COMBINED, "pmi", "ppmi")


def global_weights(counts: Matrix, scheme: str) -> np.ndarray:
    """One weight for each row: "cf", "df", "idf", "log-idf" or "entropy". An empty row gets 0.

    Examples
    --------
    >>> global_weights(np.array([[2, 2], [4, 0]]), "entropy")
    array([0., 1.])
    """
    n_columns = counts.shape[1]
    cf = matrices.row_sums(counts)
    if scheme == "cf":
        return cf
    if scheme == "entropy":  # 1 plus the sum that Table 4.2 shows, or the weights would be negative
        p_log_p = (matrices.row_sums(counts, lambda f: xlogy(f, f)) - xlogy(cf, cf)) * matrices.reciprocal(cf)
        return np.where(cf > 0, 1 + p_log_p / np.log(max(n_columns, 2)), 0).round(14).clip(0, 1)
    df = matrices.row_sums(counts, np.sign)
    if scheme == "df":
        return df
    idf = np.divide(n_columns, df, out=np.zeros_like(df), where=df > 0)
    return idf if scheme == "idf" else np.log(idf.clip(1))


def weigh(counts: Matrix, scheme: str, totals: np.ndarray | None, smoothing: float, shift: float, by: str) -> Matrix:
    """The weighted table. `totals` are the column sums, if the rows are only a part of the table."""
    name = str(scheme).lower().replace("_", "-")
    name = _OTHER_NAMES.get(name, name)
    arguments.one_of(WEIGHTINGS, weighting=name)
    arguments.one_of(("words", "features"), by=by)
    arguments.number(smoothing=smoothing, positive=True, most=1)
    arguments.number(shift=shift, positive=True)
    if (smoothing != 1 or shift != 1) and name not in ("pmi", "ppmi"):
        raise ValueError(f"`smoothing` and `shift` belong to 'pmi' and 'ppmi', not to {scheme!r}.")
    if matrices.values(counts).min(initial=0) < 0:
        raise ValueError("Weighting needs counts, and this table has negative values. Weight first, then reduce.")
    table = sparse.csr_array(counts)
    if name in ("pmi", "ppmi"):
        totals = matrices.column_sums(table) if totals is None else totals
        result = _pmi(table, totals**smoothing, shift, positive=name == "ppmi")
    else:
        local, spread = _COMBINED.get(name, (name, None) if name in _LOCAL else ("tf", name))
        result = matrices.with_values(table, _LOCAL[local](table.data.astype(matrices.float_type(table))))
        if spread and by == "words":
            result = matrices.scale_rows(result, global_weights(table, spread))
        elif spread:
            result.data *= global_weights(table.T.tocsr(), spread).astype(result.dtype)[result.indices]
    return result if sparse.issparse(counts) else result.toarray()


def _pmi(counts: sparse.csr_array, totals: np.ndarray, shift: float, positive: bool) -> sparse.csr_array:
    """log p(c | w) / p(c), which equals log p(w, c) / p(w) p(c). A pair that was never seen stays at 0."""
    inverse_p_context = totals.sum() / shift * matrices.reciprocal(totals)
    data = np.empty(counts.nnz, matrices.float_type(counts))
    for rows, block in matrices.blocks(counts):
        ratio = block.data * inverse_p_context[block.indices]
        ratio /= np.repeat(block.sum(axis=1), np.diff(block.indptr))
        pmi = np.log(ratio, out=ratio)
        # Exact independence must give 0, whichever way the last digit was rounded.
        pmi *= (pmi if positive else np.abs(pmi)) > 1e-12
        data[counts.indptr[rows.start] : counts.indptr[rows.stop]] = pmi
    result = sparse.csr_array((data, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
    result.eliminate_zeros()
    return result
