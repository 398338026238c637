"""A real git repository for tests."""

import copy
import os
import shutil
import subprocess
from pathlib import Path


class Repo:
    """Starts on branch main, and ignores the git configuration of whoever runs the tests."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.mkdir(parents=True, exist_ok=True)
        self.git("init", "--quiet", "--template=", "--initial-branch=main")

    def git(self, *args: str) -> str:
        """Run git and return its output without the final newline."""
        env = {
            "PATH": os.environ["PATH"],
            "LC_ALL": "C",
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_TERMINAL_PROMPT": "0",
            "GIT_AUTHOR_NAME": "Ada",
            "GIT_AUTHOR_EMAIL": "ada@example.com",
            "GIT_COMMITTER_NAME": "Ada",
            "GIT_COMMITTER_EMAIL": "ada@example.com",
        }
        result = subprocess.run(["git", *args], cwd=self.path, env=env, capture_output=True, timeout=60)
        assert result.returncode == 0, f"git {args[0]}: {result.stderr.decode(errors='replace')}"
        return result.stdout.decode(errors="replace").removesuffix("\n")

    def commit(self, files: dict[str, str | bytes | None], message: str = "Change files") -> str:
        """Write the files (None deletes one), commit the whole work tree, and return the SHA."""
        for name, content in files.items():
            file = self.path / name
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.encode() if isinstance(content, str) else content)
        self.git("add", "--all")
        settings = ("-c", "maintenance.auto=false", "-c", "core.abbrev=no")
        # It prints a line such as "[main SHA] Change files".
        return self.git(*settings, "commit", "--allow-empty", "--message", message).split("]")[0].split()[-1]

    def copy_to(self, path: Path) -> "Repo":
        """An independent repository with the same history, made without running git."""
        other = copy.copy(self)
        other.path = shutil.copytree(self.path, path)
        return other

    def branch(self, name: str) -> None:
        self.git("switch", "--quiet", "--create", name)


def with_token(token):
    """Tokens for a fetch or a push that is tried once."""
    return lambda command: command(token)
