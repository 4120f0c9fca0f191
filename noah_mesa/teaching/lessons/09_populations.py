# %% [markdown]
# # 9. Populations and competition
#
# In Noah's game nobody is born. In the world called Organisms, agents eat, divide and die, so that
# their number is a result of the model. Food appears on bare cells, and it doubles as long as
# nobody stands on it. Every action costs energy. The game is from Columbia University's course
# COMS 4444.

# %%
import matplotlib.pyplot as plt

from noah_mesa import OrganismsModel, animate, plot_sweep, summarize, sweep, with_gain

# %% [markdown]
# ## Boom and bust
#
# An organism's strategy is called its brain. A `grazer` steps onto food, and divides when it is
# strong. The world begins with one of them and no food. Green is food, and a larger disc has more
# energy.

# %%
model = OrganismsModel("grazer", rounds=1000, seed=1)
animate(model)

# %%
history = model.datacollector.get_model_vars_dataframe()
history[["population", "food"]].plot(subplots=True, xlabel="round", ylim=(0, None))
plt.show()

# %% tags=["check"]
assert history["population"].max() > 1.3 * history["population"].tail(100).mean()
assert history["food"].max() > 10 * history["food"].tail(100).mean()

# %% [markdown]
# Food piles up while the organisms are few. They multiply on it, **overshoot**, and fall back to
# about 190. That level is the **carrying capacity**. No line of the model holds this number.
#
# ## A better way to live
#
# A `farmer` waits beside food while that doubles, and leaves some as seed.

# %%
animate(OrganismsModel("farmer", rounds=1000, seed=1))

# %% [markdown]
# Now we put one farmer and one grazer into the same world.

# %%
animate(OrganismsModel("farmer", rivals=["grazer"], rounds=1000, seed=1))

# %% [markdown]
# We measure each brain alone, and with a grazer as its rival. `model_class` tells `sweep` which
# model to play.

# %% tags=["parameters"]
SEEDS = 8

# %%
runs = sweep(
    {"rivals": ["none", "grazer"], "strategy": ["grazer", "farmer"]},
    model_class=OrganismsModel,
    rounds=1000,
    seeds=SEEDS,
)
plot_sweep(runs, x="rivals", y="own_population")
plt.show()
gains = summarize(with_gain(runs, "own_population", strategy="grazer"), y="gain")["sweep"]
gains.round()

# %% tags=["check"]
assert gains.query("strategy == 'farmer' and rivals == 'none'")["low"].min() > 150
assert gains.query("strategy == 'farmer' and rivals == 'grazer'")["high"].max() < 0

# %% [markdown]
# ## What we found
#
# Alone, farmers fill the world, with twice the population of grazers. Beside grazers they die out,
# because the grazers eat each field before it is ripe. The way of life that is best for all loses
# to the one that is best for each. This is called the **tragedy of the commons**.
#
# ## Exercise 1
#
# Food appears on a bare cell with the chance `food_appears`, which is 0.01. If you double that, do
# twice as many grazers live at the end? Try 0.01, 0.02 and 0.04.

# %% tags=["answer"]
vary = {"food_appears": [0.01, 0.02, 0.04]}
runs = sweep(vary, model_class=OrganismsModel, rounds=1000, seeds=SEEDS)
levels = summarize(runs, y="population")["sweep"]
levels.round(2)

# %% [markdown] tags=["answer"]
# No: the population goes from about 190 to about 260 and 310. Food appears only on vacant cells,
# and there are 400 cells in all. So each new organism takes away some of the ground that feeds the
# others. This **negative feedback** is what sets the carrying capacity.

# %% tags=["check"]
assert levels["high"].iloc[0] < levels["low"].iloc[1] < 1.5 * levels["population"].iloc[0]

# %% [markdown]
# ## Exercise 2
#
# A grazer divides when its energy is above the share `fertile` of the most that it can hold, which
# is 0.6. Vary that setting between 0.6 and 0.95, both alone and against a usual grazer. Would
# patience spread by natural selection?

# %% tags=["answer"]
runs = sweep(
    {"rivals": ["none", "grazer"], "fertile": [0.6, 0.95]},
    model_class=OrganismsModel,
    rounds=1000,
    seeds=SEEDS,
)
gains = summarize(with_gain(runs, "own_population", fertile=0.6), y="gain")["sweep"]
gains.round(2)

# %% [markdown] tags=["answer"]
# It would not. Alone, the patient grazers number about 190 more at the end, since heaps of food
# have had time to grow while they were few. Against a rival they number about 100 fewer, because
# the rival fills the world first. Selection compares neighbours, and not separate worlds.

# %% tags=["check"]
assert gains.query("fertile > 0.9 and rivals == 'none'")["low"].min() > 0
assert gains.query("fertile > 0.9 and rivals == 'grazer'")["high"].max() < 0
