"""The text of checks, made fit to show."""

from collections.abc import Iterable, Sequence
from functools import cache

from jkz.masking import Masker, mask_private_keys
from jkz.render.text import clip
from jkz.workspace.diff import FileDiff

MAX_SNIPPET = 200


class CheckMasker:
    def __init__(self, files: Sequence[FileDiff]) -> None:
        self._mask = Masker.for_changes(files)
        self._snippets: dict[str, str] = {}
        self.message = cache(self._mask.__call__)

    def snippets(self, lines: Iterable[str]) -> list[str]:
        """Mask the lines as one text, which is much faster than masking each, and each line only once."""
        lines = list(lines)
        new = [line for line in dict.fromkeys(lines) if line not in self._snippets]
        if new:
            masked = self._mask.mask_lines("\n".join(map(mask_private_keys, new))).split("\n")
            # Clipping first could cut a secret into something that is no longer recognised.
            clipped = (clip(line.strip(), MAX_SNIPPET) for line in masked)
            self._snippets.update(zip(new, clipped, strict=True))
        return [self._snippets[line] for line in lines]
