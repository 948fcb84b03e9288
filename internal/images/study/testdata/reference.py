"""Computes the study's tables with SciPy and statsmodels, from the exported CSV on standard input."""

import json
import math
import sys

import pandas as pd
import statsmodels.formula.api as smf
from scipy import stats

Row = list[float]


def tables(answers: pd.DataFrame) -> list[list[Row]]:
    done = answers[answers["finished_at"].notna()]

    def mean(pattern: str) -> pd.Series:
        return done.filter(regex=pattern).mean(axis=1)

    gaps = [mean(f"^set2_.*_{scale}") - mean(f"^set1_.*_{scale}") for scale in ("relevance", "appeal")]
    measures = [done["preference"], *gaps]
    appeal = mean("^set.*_appeal")
    expert = done["experience"] >= 3
    factors = [done[name] for name in done.filter(regex="^factor_").columns]

    sets = [[mean(f"^set{number}_.*_{scale}").mean() for scale in ("relevance", "appeal")] for number in (1, 2)]
    by_style = [
        [100 * (done["preference"][some] > 0).mean(), *(measure[some].mean() for measure in measures)]
        for some in (done["style_difference"] == level for level in (1, 2, 3))
    ]
    correlations = [list(stats.pearsonr(done["style_difference"], measure)) for measure in measures]
    by_factor = [
        [
            *(100 * factor[some].mean() for some in (~expert, expert)),
            *(value for some in (~expert, expert) for value in stats.pointbiserialr(factor[some], appeal[some])),
        ]
        for factor in factors
    ]
    regressions = []
    for factor in factors:
        data = pd.DataFrame({"high": appeal > appeal.median(), "factor": factor, "expert": expert}).astype(float)
        fit = smf.logit("high ~ factor * expert", data).fit(disp=False, method="newton", maxiter=18, tol=1e-12)
        for term in ("Intercept", "factor", "expert", "factor:expert"):
            # A standard error that runs away marks an estimate that does not exist.
            exists = fit.bse[term] < 100
            regressions.append([fit.params[term], fit.bse[term], fit.pvalues[term]] if exists else [math.nan] * 3)
    return [sets, by_style, correlations, by_factor, regressions]


if __name__ == "__main__":
    computed = tables(pd.read_csv(sys.stdin))
    json.dump([[[None if math.isnan(v) else float(v) for v in row] for row in rows] for rows in computed], sys.stdout)
