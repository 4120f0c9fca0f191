"""The planner's constants. They were tuned on randomly drawn scenarios.

Lengths are in swaths or in widths of the map, and times in rain warnings, so that they keep their
meaning under other rules.
"""

from dataclasses import dataclass

from noah_mesa.agents.checks import parameter


@dataclass(frozen=True)
class PlannerSettings:
    # What an animal is worth
    horizon: float = parameter(1.4, 0, 8, "dry weather expected at first, in rain warnings")
    efficiency: float = parameter(0.71, 0.05, 2, "share of the team's sweeping expected to deliver")
    in_transit: float = parameter(1.6, 0, 8, "rain warnings until others' finds are aboard")
    hope: float = parameter(1.5, 0, 3, "factor on the chance that a mate turns up")
    duty: float = parameter(8.8, 1, 1000, "expected finds of a kind beyond which only some seek it")
    off_duty: float = parameter(0.041, 0.001, 1, "factor on a species that is others' duty")
    attachment: float = parameter(2.2, 0, 5, "factor on the flock when judging how full it is")
    pickiness: float = parameter(2.0, 0.2, 10, "factor on the km that it takes to fill a flock")

    # Chasing
    detour_cost: float = parameter(0.43, 0, 10, "km of search lost for each km of chase")
    memory: float = parameter(0.39, 0, 2, "rain warnings until an animal left is forgotten")

    # Scouting
    lookahead: float = parameter(0.38, 0.05, 1.5, "map widths to look along each direction")
    replan: float = parameter(0.066, 0.005, 0.5, "map widths to walk between plans")
    haste: float = parameter(0.48, 0, 1, "extra weight of near ground, and loss of far ground")
    others_ground: float = parameter(0.71, 0, 1, "worth of others' wedges, to a small team")
    crowding: float = parameter(3.6, 0, 10, "how fast that falls as the team covers more")
    way_home: float = parameter(0.83, 0, 1, "worth of the ground on the way home")
    homesickness: float = parameter(1.8, 0, 20, "how soon a filling flock counts the way home")
    rain_homesickness: float = parameter(0.53, 0, 5, "how soon the rain does")
    next_trip: float = parameter(0.23, 0.01, 1, "map widths of the next trip that a plan counts")
    next_trip_pace: float = parameter(0.8, 0, 1.5, "its yield, against the freshest route's")
    rain_pace: float = parameter(0.56, 0, 1.5, "the same once it rains")
    slack: float = parameter(0.026, 0, 0.2, "share of the way home kept spare in the rain")
    reserve: float = parameter(0.011, 0, 0.2, "share of it kept spare to the last, for chases")
    traffic: float = parameter(1.3, 0, 10, "crossings that each wedge's tip is expected to get")
    wall_gap: float = parameter(0.4, 0, 2, "swaths that a helper keeps from a wall")
    own_range: float = parameter(4.8, 0.5, 1000, "animals of each kind in the ground to divide")
    check_in: float = parameter(25.0, 1, 1000, "others' likely finds of a kind that call for news")

    # Terrain
    habitat_trust: float = parameter(1.0, 0, 1, "how far it follows what it learns of habitats")
    far_ground: float = parameter(0.5, 0, 2, "worth of going on in fresh ground round an obstacle")

    # Lanes
    lanes_cover: float = parameter(0.22, 0, 1000, "maps that a team must sweep in a game, to mow")
    lanes_width: float = parameter(0.1, 0, 1, "share of a circle beyond which a wedge is not mown")
    lanes_room: float = parameter(1.8, 0.1, 10, "wedge lengths that a flock must have room for")
    lanes_start: float = parameter(0.73, 0, 1, "share of their worth that it must have room for")
    lanes_stop: float = parameter(0.39, 0, 1, "share, on a round trip, below which lanes are left")
    lane_gap: float = parameter(1.0, 0.5, 3, "swaths between lanes, at the closest")
    lane_spread: float = parameter(0.77, 0, 2, "share of the gap that would just finish in time")
    rain_spread: float = parameter(0.97, 0, 2, "the same once it rains")
    lane_inset: float = parameter(0.39, 0, 1, "swaths that a lane stops short of the wedge's side")
    shortest_lane: float = parameter(0.94, 0, 5, "swaths of width at which a wedge is swept out")
