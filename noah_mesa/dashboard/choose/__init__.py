"""What the set-up of every model has: its code, controls, links, uploads and recipes."""
