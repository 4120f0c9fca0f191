"""The Solara components. What runs in the browser is in ../browser."""
