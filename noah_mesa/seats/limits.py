"""What a submission may use, beside the processor time of its game."""

#: How the name of the temporary folder begins in which the seats have theirs.
FOLDER_PREFIX = "noah-seats-"

#: Of memory: for one seat, and for all the seats of a game.
SEAT_BYTES, GAME_BYTES = 1_000_000_000, 2_000_000_000
#: What it may write into its folder: in one file, and in all. Each file counts as one block.
FILE_BYTES, FOLDER_BYTES, BLOCK_BYTES = 20_000_000, 20_000_000, 4096
#: Of processor time, for loading the file or for one answer.
ANSWER_SECONDS = 10
#: For which a seat may neither answer nor compute.
IDLE_SECONDS = 5
