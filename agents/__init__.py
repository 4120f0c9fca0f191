"""Who acts in the game, and what they may know. Users import these names from `noah_mesa`."""
