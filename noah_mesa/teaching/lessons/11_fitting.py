# %% [markdown]
# # 11. Fitting a model to data
#
# So far we chose every parameter ourselves. A model of something real has parameters that nobody
# has measured. We **fit** those: we look for all the values with which the model makes data like
# ours. Then we forecast from the fit, and test it on a pattern that it has never seen.
#
# In January 1978 influenza broke out in an English boarding school of 763 boys. These are the
# numbers in bed on 14 days. They were reported in the British Medical Journal of 4 March 1978, and
# we have them from the R package `outbreaks`. We save the first week as a spreadsheet, and pretend
# that the second has not yet happened.

# %%
import matplotlib.pyplot as plt
import mesa
import pandas as pd

from noah_mesa import (
    animate,
    calibrate,
    fit_intervals,
    load_results,
    plot_fit,
    plot_sweep,
    summarize,
    sweep,
)

IN_BED = [3, 8, 26, 76, 225, 298, 258, 233, 189, 128, 68, 29, 14, 4]
data = pd.DataFrame({"day": range(14), "in_bed": IN_BED})
data[:7].to_csv("first_week.csv", index=False)

# %% [markdown]
# ## The model
#
# A boy is healthy, ill or immune. On each day an ill boy passes the illness to a few boys, anywhere
# in the school. Their mean number is `contacts`. He stays ill for `days_ill` days on average. These
# two are our unknowns. One step is one day, and the reporter `in_bed` is named like our column.


# %%
class Boy(mesa.Agent):
    def __init__(self, model: "School") -> None:
        super().__init__(model)
        self.state = "healthy"

    def step(self) -> None:
        school = self.model
        for other in self.random.choices(school.boys, k=school.rng.poisson(school.contacts)):
            if other.state == "healthy":
                other.state = "ill"
                school.ever_ill += 1
        if self.random.random() < 1 / school.days_ill:
            self.state = "immune"


class School(mesa.Model):
    def __init__(
        self, contacts: float = 2.0, days_ill: float = 2.0, immune: float = 0.0, rng: int = 1
    ) -> None:
        super().__init__(rng=rng)
        self.contacts, self.days_ill, self.in_bed, self.ever_ill = contacts, days_ill, 3, 3
        self.boys = list(Boy.create_agents(self, 763))
        for place, boy in enumerate(self.random.sample(self.boys, 3 + round(immune * 763))):
            boy.state = "ill" if place < 3 else "immune"
        self.datacollector = mesa.DataCollector({"in_bed": "in_bed", "ever_ill": "ever_ill"})
        self.datacollector.collect(self)

    def step(self) -> None:
        self.agents.select(lambda boy: boy.state == "ill").shuffle_do("step")
        self.in_bed = sum(boy.state == "ill" for boy in self.boys)
        self.running = self.steps < 13
        self.datacollector.collect(self)


# %% [markdown]
# This model has no space, so the clip puts the boys in rows.

# %%
animate(School(contacts=2.0), colour_by="state")

# %% [markdown]
# ## Fit and forecast
#
# We give each unknown a range. `calibrate` tries values from all over those, and then more and more
# near the ones whose runs look like the data. It returns many **draws**: pairs of values that could
# have made our week, each with a weight. A sweep over the draws plays one future for each.

# %% tags=["parameters"]
SEEDS = 1  # futures for each draw
RUNS = 500  # for each fit

# %%
ranges = {"contacts": (1.0, 6.0), "days_ill": (1.0, 6.0)}
fit = calibrate("first_week.csv", ranges, model_class=School, runs=RUNS)
plot_fit(fit)
plt.show()

forecast = sweep(fit, model_class=School, seeds=SEEDS, series_every=1, out="forecast.db")
plot_sweep("forecast.db", y="in_bed").plot(IN_BED, "o", color="black")
plt.show()

# %% [markdown]
# The first figure shows how well the model follows the week, and how much doubt is left about each
# unknown. The second is the forecast, whose band holds nine futures of ten. The dots are what
# really happened, in both weeks.
#
# ## Check a second pattern
#
# The fit to the first week looks fair, but the real epidemic goes on for longer than the forecast.
# A model with free parameters can be bent toward one pattern even if it is wrong. The report gives
# a second fact, which we have not used: **512 of the boys fell ill** in all. What does the forecast
# say?

# %%
ever_ill = summarize(forecast, y="ever_ill")["sweep"]
ever_ill[["5%", "50%", "95%"]]

# %% tags=["check"]
first = fit_intervals(fit)
futures = load_results("forecast.db", series=True)
assert futures.query("step == 9")["in_bed"].quantile(0.95) < IN_BED[9]
assert (first["high"] - first["low"]).max() < 2
assert ever_ill["5%"].min() > 650

# %% [markdown]
# ## What we found
#
# One week narrows both unknowns, and then the model fails the test. It makes nearly every boy ill,
# where a third of them stayed well. So one of its assumptions is wrong, and the fit had hidden
# that. An interval measures our doubt about the parameters, and not our doubt about the model. To
# demand several patterns of one model is called **pattern-oriented modelling**.
#
# ## Exercise 1
#
# Mend the model. Suppose that a share of the boys were `immune` from the start, and make that a
# third unknown. Fit all 14 days, with a column `ever_ill` that has 512 on the last day and is empty
# on the others. How many were immune, and what becomes of the other two unknowns?

# %% tags=["answer"]
data.loc[13, "ever_ill"] = 512
mended = calibrate(data, ranges | {"immune": (0.0, 0.6)}, model_class=School, runs=RUNS)
plot_fit(mended)
plt.show()

# %% [markdown] tags=["answer"]
# About a third were immune. With fewer boys to catch it, the same curve needs more contacts and a
# longer illness. The total is now near 512, but that is no test any more, since we fitted it. Nor
# have we shown that those boys were immune. They may have caught the illness without symptoms. To
# tell such stories apart we would need a third pattern, such as blood tests.

# %% tags=["check"]
second = fit_intervals(mended)["median"]
assert 0.28 < second["immune"] < 0.38
assert (second[list(ranges)] > first["median"]).all()

# %% [markdown]
# ## Exercise 2
#
# The school asks what it would gain by halving all contacts. Put that question to both fits, by
# halving the column `contacts` of their draws. How many boys would be spared, by each model's own
# count of those who fall ill? Does it matter that the first model was wrong?

# %% tags=["answer"]
halved = {}
for version, draws in {"first": fit, "mended": mended}.items():
    runs = sweep(draws.assign(contacts=draws["contacts"] / 2), model_class=School, seeds=SEEDS)
    halved[version] = summarize(runs, y="ever_ill")["sweep"].iloc[0]
pd.DataFrame(halved).loc[["5%", "50%", "95%"]]

# %% [markdown] tags=["answer"]
# It matters. The mended model spares only some 15 boys, and the first promises several times as
# many. In the mended one the illness spreads so easily that it still reaches nearly all who can
# catch it. Models that agree about the first week can disagree about a change, and changes are what
# we use models for.

# %% tags=["check"]
spared = 512 - halved["mended"]["50%"]
assert 0 < spared < 30
assert ever_ill["50%"].iloc[0] - halved["first"]["50%"] > 3 * spared
