"""Who may reach the page, and what they may send to it."""
