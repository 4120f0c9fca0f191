"""`solara run app.py` shows the dashboard, as `noah dashboard` does."""

from noah_mesa.dashboard.page import Page
from noah_mesa.dashboard.server import guard_solara_run, keep_offline

__all__ = ["Page"]

keep_offline()
guard_solara_run()
