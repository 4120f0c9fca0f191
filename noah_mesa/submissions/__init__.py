"""What a class handed in, as one copy in memory for each student. None of it is run here."""
