"""Points, cells and straight walks on the map."""

from math import floor, hypot, nextafter

Point = tuple[float, float]
Cell = tuple[int, int]

# Rounding must not leave a walk of exactly 5 km a hair short after five moves.
ROUNDING = 1e-10


def centre(cell: Cell) -> Point:
    """The middle of a cell. The point (x, y) itself is a corner that four cells share.

    Args:
        cell: Its whole x and y.
    """
    return cell[0] + 0.5, cell[1] + 0.5


def cell_of(point: Point) -> Cell:
    return floor(point[0]), floor(point[1])


def walk(start: Point, goal: Point, speed: float, map_size: float) -> Point:
    """Where a move ends: up to `speed` km straight toward `goal`, and never through a wall."""
    (x, y), (to_x, to_y) = start, goal
    dx, dy = to_x - x, to_y - y
    distance = hypot(dx, dy)
    if distance > speed + ROUNDING:
        dx, dy = dx / distance * speed, dy / distance * speed
        to_x, to_y = goal = x + dx, y + dy
    if 0.0 <= to_x < map_size and 0.0 <= to_y < map_size:
        return goal

    edge = nextafter(map_size, 0)
    share = min(1.0, steps_to_wall(start, (dx, dy), edge))
    return min(max(x + dx * share, 0.0), edge), min(max(y + dy * share, 0.0), edge)


def steps_to_wall(start: Point, step: Point, edge: float) -> float:
    """How many times `step` fits between `start` and the walls at 0 and `edge`."""
    return min(((edge if d > 0 else 0) - p) / d for p, d in zip(start, step, strict=True) if d)
