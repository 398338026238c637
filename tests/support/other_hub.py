"""localhub has one repository. This starts it with another, whose id differs and whose name does not."""

from localhub import world

if __name__ == "__main__":
    world.REPO_ID += 1
    # Imported late, since its modules copy the id.
    from localhub.__main__ import main

    main()
