"""`noah lessons`: write the lessons as notebooks, with all that a student needs beside them."""

import argparse
import os
from typing import Any

from noah_mesa.core import shell
from noah_mesa.core.errors import InputError, counted
from noah_mesa.core.files.output import write_whole
from noah_mesa.core.files.text import user_path


def add_command(commands: Any) -> None:
    about = "Write the lessons as notebooks for Jupyter or Colab. It never overwrites."
    parser = commands.add_parser(
        "lessons", help="write the lessons as notebooks", description=about
    )
    parser.add_argument(
        "folder", nargs="?", default="lessons", metavar="FOLDER", help="(default: lessons)"
    )
    parser.add_argument(
        "--no-answers", action="store_true", help="leave out the teacher's folder of worked answers"
    )
    parser.set_defaults(command=lessons)


def lessons(args: argparse.Namespace) -> None:
    folder = user_path(args.folder)
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(str(folder), "is not a folder; name another")

    import nbformat

    from noah_mesa.teaching.notebooks import LESSONS, notebook_of
    from noah_mesa.teaching.wheel import WHEEL, manual_files, wheel_bytes

    editions = {"": ()} if args.no_answers else {"": (), "answers/": ("answer",)}
    files = {
        f"{inside}{lesson.stem}.ipynb": nbformat.writes(notebook_of(lesson, tags)).encode()
        for inside, tags in editions.items()
        for lesson in LESSONS
    }
    files |= {f"manual/{name}": data for name, data in manual_files().items()}
    files[WHEEL] = wheel_bytes()
    # A notebook that is there may hold a week of work.
    new = [name for name in files if not os.path.lexists(folder / name)]
    for name in new:
        write_whole(folder / name, files[name])

    print(f"Wrote {counted(len(new), 'file')} to {folder}.")
    if kept := len(files) - len(new):
        print(f"Left {counted(kept, 'file')} untouched. Delete one to have it written anew.")
    parts = {
        "*.ipynb": f"the {len(LESSONS)} lessons",
        "answers/": "the same with worked answers; keep these from the class",
        "manual/lessons.md": "the plan for three weeks, and the rest of the manual beside it",
        WHEEL: "noah-mesa itself, for Colab or for pip",
    }
    for name, words in parts.items():
        if name != "answers/" or (folder / name).exists():
            print(f"  {name:<34}{words}")
    print(f"Open them with: {shell.command('jupyter', 'lab', folder.as_posix())}")
