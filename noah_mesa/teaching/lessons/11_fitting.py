# %% [markdown]
# # 11. Fitting a model to data
#
# So far we chose every parameter ourselves. A model of something real has parameters that nobody
# has measured. We **fit** those: we look for the values with which the model comes nearest to the
# data. Then we test the fitted model on a pattern that the fit has never seen.
#
# In January 1978 influenza broke out in an English boarding school of 763 boys. These are the
# numbers in bed on 14 days. They were reported in the British Medical Journal of 4 March 1978, and
# we have them from the R package `outbreaks`.

# %%
import matplotlib.pyplot as plt
import mesa
import numpy as np
import pandas as pd

from noah_mesa import animate, plot_sweep, summarize, sweep

IN_BED = np.array([3, 8, 26, 76, 225, 298, 258, 233, 189, 128, 68, 29, 14, 4])

# %% [markdown]
# ## The model
#
# A boy is healthy, ill or immune. On each day an ill boy passes the illness to a few boys, anywhere
# in the school. Their mean number is `contacts`, which is our unknown. A boy is ill for two days on
# average, which is our guess. One step is one day.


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
        self.contacts, self.days_ill, self.ever_ill = contacts, days_ill, 3
        self.boys = list(Boy.create_agents(self, 763))
        for place, boy in enumerate(self.random.sample(self.boys, 3 + round(immune * 763))):
            boy.state = "ill" if place < 3 else "immune"
        self.curve = [3]  # the boys in bed on each day
        self.datacollector = mesa.DataCollector({"misfit": misfit, "ever_ill": "ever_ill"})

    def ill(self) -> mesa.agent.AgentSet:
        return self.agents.select(lambda boy: boy.state == "ill")

    def step(self) -> None:
        self.ill().shuffle_do("step")
        self.curve.append(len(self.ill()))
        self.running = len(self.curve) < len(IN_BED)


def misfit(school: School) -> float:
    """By how many boys the model's curve misses the data on a typical day."""
    errors = school.curve - IN_BED[: len(school.curve)]
    return float(np.sqrt(np.mean(errors**2)))


# %% [markdown]
# This model has no space, so the clip puts the boys in rows.

# %%
animate(School(contacts=2.0), colour_by="state")

# %% [markdown]
# ## Fit one parameter
#
# We try a range of values, each on several seeds, and take the one with the least misfit.

# %% tags=["parameters"]
SEEDS = 30

# %%
runs = sweep({"contacts": "1.5:4.5:0.25"}, model_class=School, seeds=SEEDS)
plot_sweep(runs, y="misfit")
plt.show()

misfits = runs.groupby("contacts")["misfit"].mean()
best = float(misfits.idxmin())  # type: ignore[arg-type]
print(f"The best value is {best}, with a misfit of {misfits.min():.0f} boys.")

# %% [markdown]
# Never trust the number alone. Draw the fitted model over the data, with seeds that the fit has not
# used.


# %%
def compare(**parameters: float) -> None:
    for seed in range(1001, 1021):
        school = School(**parameters, rng=seed)
        school.run_model()
        plt.plot(school.curve, color="#56B4E9", alpha=0.5, label="model" if seed == 1001 else None)
    plt.plot(IN_BED, "o", color="black", label="data")
    plt.xlabel("day")
    plt.ylabel("boys in bed")
    plt.legend()
    plt.show()


compare(contacts=best)

# %% [markdown]
# ## Check a second pattern
#
# That looks fair. But a model with a free parameter can be bent toward one pattern even if it is
# wrong. The report gives a second fact, which we have not used: **512 of the boys fell ill** in
# all. What does the fitted model say?

# %%
unseen = sweep(model_class=School, contacts=best, seeds=SEEDS, seed=1001)
ever_ill = summarize(unseen, y="ever_ill")["sweep"]
ever_ill.round()

# %% tags=["check"]
assert 1.5 < best < 4.5
assert ever_ill["low"].min() > 700

# %% [markdown]
# ## What we found
#
# The model fits the curve with about 2.3 contacts a day, and then it fails the test. It makes
# nearly every boy ill, where a third of them stayed well. So one of its assumptions is wrong, and
# the fit had hidden that. To demand several patterns of one model is called **pattern-oriented
# modelling**.
#
# ## Exercise 1
#
# Mend the model. Suppose that a third of the boys were `immune` from the start. The data also say
# how long a boy was in bed: divide the sum of `IN_BED` by 512, and use that as `days_ill`. Fit
# `contacts` again. Is the curve now fitted better or worse?

# %% tags=["answer"]
mended = {"immune": 1 / 3, "days_ill": IN_BED.sum() / 512}
runs = sweep({"contacts": "2.5:5.5:0.25"}, model_class=School, **mended, seeds=SEEDS)
mended["contacts"] = runs.groupby("contacts")["misfit"].mean().idxmin()
compare(**mended)

again = sweep(model_class=School, **mended, seeds=SEEDS, seed=1001)
print(f"The best value is {mended['contacts']}.")
both = pd.concat([unseen.assign(version="first"), again.assign(version="mended")])
fits = summarize(both, y="misfit", by=["version"])["sweep"]
print(fits.round())
both.groupby("version")["ever_ill"].mean().round()

# %% [markdown] tags=["answer"]
# It is fitted better. The misfit falls from about 43 to about 27 boys, with 4 contacts a day. The
# total is now near 512, but that is no test any more, since we built it in. Nor have we shown that
# those boys were immune. They may have caught the illness without symptoms. To tell such stories
# apart we would need a third pattern, such as blood tests.

# %% tags=["check"]
assert fits["high"].iloc[1] < fits["low"].iloc[0]
assert abs(again["ever_ill"].mean() - 512) < 15

# %% [markdown]
# ## Exercise 2
#
# The school asks what it would gain by halving all contacts. Put that question to both fitted
# models, and compare the height of the peak, `max(school.curve)`, before and after. Does it matter
# that the first model was wrong?


# %% tags=["answer"]
def peak(school: School) -> int:
    return max(school.curve)


rows = []
for version, fit in {"first": {"contacts": best}, "mended": mended}.items():
    for share in 1, 0.5:
        values = fit | {"contacts": share * fit["contacts"]}
        runs = sweep(model_class=School, **values, model_reporters={"peak": peak}, seeds=SEEDS)
        rows.append(runs.assign(version=version, plan="halved" if share < 1 else "as it was"))
peaks = summarize(pd.concat(rows), y="peak", by=["plan", "version"])["sweep"]
peaks.round()

# %% [markdown] tags=["answer"]
# It matters. Both models fit the same curve, and both have a peak of a little over 300. With half
# the contacts, the first promises a peak of about 150 and the mended one about 210. A school that
# had trusted the first would have been some 60 beds short. Models that agree about the past can
# disagree about a change, and changes are what we use models for.

# %% tags=["check"]
first, second = (peaks.query(f"plan == 'halved' and version == '{v}'") for v in ("first", "mended"))
assert first["high"].max() < second["low"].min()
