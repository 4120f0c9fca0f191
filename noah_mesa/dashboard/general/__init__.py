"""The kit of every model that has no panels of its own. It draws what the spec gives."""
