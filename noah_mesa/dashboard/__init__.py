"""The browser dashboard. Start reading at `page`, then `tab`."""
