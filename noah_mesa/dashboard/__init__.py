"""The browser dashboard. `player` plays a game and publishes frames; `page` shows them."""
