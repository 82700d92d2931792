"""The site with its journal write taken out, to show that the chaos run would notice."""

from benchmarks.rig.altered import run_altered


def forget_moves() -> None:
    from games.tables import journal  # noqa: PLC0415

    commit = journal.commit
    journal.commit = lambda pages: commit([page._replace(moves=()) for page in pages])


if __name__ == "__main__":
    run_altered(forget_moves)
