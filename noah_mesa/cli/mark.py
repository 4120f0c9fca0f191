"""`noah mark`: check and score a class, and write its marks, its feedback and its leaderboard."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, Any

from noah_mesa.cli.options import NO_SANDBOX, add_model_options, setup_from
from noah_mesa.core.errors import InputError, counted
from noah_mesa.core.files.output import require_apart, write_whole
from noah_mesa.core.files.text import user_path
from noah_mesa.core.spec import DEFAULT, spec_of
from noah_mesa.experiments.experiment import OPTIONS, SEED

if TYPE_CHECKING:
    from noah_mesa.teaching.marking.gradebook import Gradebook
    from noah_mesa.teaching.marking.marking import Marking

_ABOUT = """\
Check and score a class in a sandbox, on secret seeds. It writes marks.csv, a page of feedback for
each student, and the leaderboard index.html. Run again, it plays only new or changed work."""


def add_command(commands: Any) -> None:
    parser = commands.add_parser("mark", help="check and score a class", description=_ABOUT)
    parser.set_defaults(command=mark)
    parser.add_argument("submissions", help="a folder, or the zip that Moodle or Canvas gives")
    add = parser.add_argument_group("marking").add_argument
    add("--out", default="marks", metavar="FOLDER", help="where it all goes (default: marks)")
    add("--suite", help="a suite's name, or a folder of scenario files (default: marking)")
    add("--seeds", default=5, metavar="N", help="games of each scenario (default: 5)")
    add("--grades", metavar="RULE", help=f"(default: {spec_of().declared.grades})")
    add("--gradebook", metavar="FILE.csv", help="an exported one, to fill in as upload.csv")
    add("--column", metavar="TITLE", help="the gradebook's assignment, if it has several")
    add("--hide-names", action="store_true", help="leave them out of the leaderboard")
    add("--no-sandbox", action="store_true", help=NO_SANDBOX)
    for name in "timeout", "workers":
        add(f"--{name}", metavar="N", help=OPTIONS[name].doc)
    add("--retry", action="store_true", help=OPTIONS["retry"].doc)
    add_model_options(parser, "scenario", "strategy", seed="(default: a secret one is drawn)")


def mark(args: argparse.Namespace) -> None:
    from noah_mesa.experiments.marks import write_marks
    from noah_mesa.teaching.marking.folder import Folder
    from noah_mesa.teaching.marking.gradebook import Gradebook
    from noah_mesa.teaching.marking.grades import Rule
    from noah_mesa.teaching.marking.marking import Marking
    from noah_mesa.teaching.marking.pages import pages_of

    path, out, setup = user_path(args.submissions), user_path(args.out), setup_from(args)
    if not setup.spec.has_strategies:
        raise InputError("--model", "takes no strategy from a file, so there is nothing to mark")
    if out.resolve().is_relative_to(path.resolve()):
        raise InputError("--out", f"{out} lies among the submissions; name a folder outside them")
    folder, strategy = Folder(out), setup.spec.parameters["strategy"]
    grades = setup.spec.declared.grades if args.grades is None else args.grades
    rule = Rule(grades, getattr(strategy, "built_in", ())) if grades else None
    gradebook = None
    if args.gradebook is not None:
        if rule is None:
            raise InputError("--gradebook", "needs grades, and this model has none; give --grades")
        require_apart({"--out": folder.gradebook, "--out ": folder.marks}, [args.gradebook])
        gradebook = Gradebook(user_path(args.gradebook), args.column)
    elif args.column is not None:
        raise InputError("--column", "names a column of the --gradebook; give that too")
    given = {name: getattr(args, name) for name in ("seeds", "timeout", "workers", "retry")}
    given |= {"seed": args.seed and SEED.read(args.seed)}
    given = {name: value for name, value in given.items() if value is not None}
    setup, model = setup.changed(given, extras=given), args.model or DEFAULT

    try:
        marking = Marking(path, folder, setup, model, rule, args.suite, not args.no_sandbox)
        write_marks(marking.table(), folder.marks, "--out")
        _print_marks(marking)
        if gradebook:
            _fill_in(gradebook, marking)
        elif folder.gradebook.exists():  # or its older grades might be uploaded
            older = folder.gradebook.replace(folder.gradebook.with_stem("outdated-upload"))
            print(f"The earlier upload is now {older}. Give --gradebook to fill in a new one.")
        folder.write(pages_of(marking, args.hide_names))
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"Finished games are in {out}. The same command does the rest.")
        raise
    print(
        f"Wrote {folder.marks}, {folder.index}, and a page for each student in {folder.feedback}."
    )
    print(f"Keep {folder.results.parent} to yourself, because it holds the seed.")


def _print_marks(marking: Marking) -> None:
    from tabulate import tabulate

    rows = []
    for one in marking.results:
        failed = one.score.errors and f"failed in {counted(len(one.score.errors), 'game')}"
        remarks = [
            "could not be played" if one.player.problem else failed,
            one.verdict.titles and f"FAULT: {one.verdict.titles}",
            one.player.imports and f"imports {', '.join(one.player.imports)}",
            one.identical and f"same file as {counted(len(one.identical), 'other')}",
        ]
        grade, words = one.grade and one.grade.name, "; ".join(str(r) for r in remarks if r)
        rows.append([one.rank, one.student, one.score.mean.mean, grade, words])
    headers = ["rank", "student", marking.outcome, "grade", ""]
    print(tabulate(rows, headers, floatfmt=".3f", disable_numparse=[1, 3]), end="\n\n")
    for name in marking.yardsticks:
        print(f"{name} has the {marking.outcome} {marking.means[name]:.3f} in the same games.")


def _fill_in(gradebook: Gradebook, marking: Marking) -> None:
    from noah_mesa.teaching.marking.gradebook import Mark

    marks = []
    for one in marking.results:
        assert one.grade
        score = f"Mean {marking.outcome} {one.score.mean.mean:.3f}."
        why = f"It could not be played: {one.player.problem:.500}" if one.player.problem else score
        comment = f"Grade {one.grade.name}. {why} {one.penalty}"
        marks.append(Mark(one.student, one.submission.ids, *one.grade[:2], comment))
    filled = gradebook.filled(marks)
    write_whole(marking.folder.gradebook, filled.data)
    print(f"Filled in {filled.column!r} in {marking.folder.gradebook}, which is for upload.")
    if filled.without_row:
        print(f"Marked, but with no row of their own there: {'; '.join(filled.without_row)}")
    if filled.without_mark:
        print(f"In the gradebook, but with no submission: {'; '.join(filled.without_mark)}")
