"""The time of day, and the weather."""

from collections import deque
from math import cos, tau
from random import Random

from .parameters import Parameters

STEPS_A_DAY = 500
#: The day in twelfths, from midnight.
_TWELFTHS = (
    *("night", "night", "sunrise", "morning", "morning", "midday"),
    *("midday", "afternoon", "afternoon", "sunset", "night", "night"),
)


class Sky:
    def __init__(self, parameters: Parameters, random: Random) -> None:
        self.parameters, self.random = parameters, random
        self.clock = 0  # steps since the first midnight
        #: Whether it rained, on each of the last few days.
        self.rain: deque[bool] = deque(maxlen=parameters.rain_days)
        for _ in range(parameters.rain_days):
            self.new_day()

    def step(self) -> None:
        self.clock += 1
        if self.clock % STEPS_A_DAY == 0:
            self.new_day()

    def new_day(self) -> None:
        self.rain.append(self.random.random() < self.parameters.rain_chance)
        self.wetness = sum(self.rain) / len(self.rain)
        self.mean_temperature = 0.5 + self.parameters.weather_swing * self.random.uniform(-1, 1)

    @property
    def twelfths(self) -> float:
        return 12 * (self.clock % STEPS_A_DAY) / STEPS_A_DAY

    @property
    def part_of_day(self) -> str:
        return _TWELFTHS[int(self.twelfths)]

    @property
    def light(self) -> float:
        """It comes during sunrise, and goes during sunset."""
        return max(0, min(1, self.twelfths - 2, 10 - self.twelfths))

    @property
    def proximity_of_night(self) -> float:
        return 1 if self.part_of_day == "night" else max(0, (self.twelfths - 6) / 4)

    @property
    def temperature(self) -> float:
        return self.mean_temperature - self.parameters.daily_swing * cos(tau * self.twelfths / 12)
