"""What-if worlds, one a module. docs/what-ifs.md describes them; `scheduler` plugs them in."""
