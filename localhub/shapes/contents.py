"""Files and comparisons, as the REST API shows them."""

import base64
from collections.abc import Iterable
from urllib.parse import quote

from localhub.diffs import FileChange
from localhub.model import Json
from localhub.shapes.commits import commit
from localhub.shapes.pulls import changed_file
from localhub.world import World


def file(world: World, ref: str, path: str, blob: str, content: bytes) -> Json:
    url = f"{world.repo_api_url}/contents/{quote(path)}?ref={quote(ref)}"
    git_url, page = (
        f"{world.repo_api_url}/git/blobs/{blob}",
        f"{world.repo_url}/blob/{quote(f'{ref}/{path}')}",
    )
    return {
        "type": "file",
        "name": path.rpartition("/")[2],
        "path": path,
        "sha": blob,
        "size": len(content),
        "encoding": "base64",
        "content": base64.encodebytes(content).decode(),
        "url": url,
        "git_url": git_url,
        "html_url": page,
        "download_url": None,
        "_links": {"self": url, "git": git_url, "html": page},
    }


def comparison(world: World, base: str, head: str, common: str, changes: Iterable[FileChange]) -> Json:
    ahead, behind = world.git.log(f"{base}..{head}"), world.git.log(f"{head}..{base}")
    page = f"{world.repo_url}/compare/{base}...{head}"
    return {
        "url": f"{world.repo_api_url}/compare/{base}...{head}",
        "html_url": page,
        "permalink_url": page,
        "diff_url": f"{page}.diff",
        "patch_url": f"{page}.patch",
        "base_commit": commit(world, world.git.commit(base)),
        "merge_base_commit": commit(world, world.git.commit(common)),
        "status": ("diverged" if behind else "ahead") if ahead else ("behind" if behind else "identical"),
        "ahead_by": len(ahead),
        "behind_by": len(behind),
        "total_commits": len(ahead),
        "commits": [commit(world, entry) for entry in ahead],
        "files": [changed_file(world, common, head, change) for change in changes],
    }
