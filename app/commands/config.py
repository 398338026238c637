"""`jkz config check`, and the `--shared` option that it has in common with `jkz review`."""

from pathlib import Path
from typing import Annotated

import yaml
from typer import Argument, Option

from app.terminal import Json, print_json, printable, say
from jkz.core.errors import UsageError
from jkz.domain.config import CONFIG_PATH, CONFIG_PATHS, Config, ConfigError, load_config, near_misses
from jkz.domain.shared_config import keys_of, merge
from jkz.domain.validators.runner import RULES, RuleSettings

Shared = Annotated[
    Path | None,
    Option(
        metavar="FILE", help="A copy of the owner's shared configuration, which the repository's overrides."
    ),
]


def with_shared(config: Config, file: Path | None) -> Config:
    return merge(keys_of(load_config({str(file): _read(file)})), config) if file else config


def checkout_root() -> Path:
    """Return the top of the checkout that the command runs in, or the current folder outside any."""
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)


def check_config(
    file: Annotated[Path | None, Argument(metavar="FILE", help="Default: this checkout's.")] = None,
    shared: Shared = None,
    as_json: Json = False,
) -> int:
    """Validate the configuration, and show it with the defaults filled in."""
    root = checkout_root()
    paths = (
        {str(file): file} if file else {name: root / name for name in CONFIG_PATHS if (root / name).exists()}
    )
    nearby = [path for folder in ("", ".github/", "github/") for path in root.glob(f"{folder}*")]
    notes = [] if file else near_misses(path.relative_to(root).as_posix() for path in nearby)
    try:
        own = load_config({name: _read(path) for name, path in paths.items()})
        config, faults = _effective(with_shared(own, shared)), []
    except ConfigError as error:
        config, faults = None, [str(error)]
    if as_json:
        print_json({"valid": not faults, "faults": faults, "notes": notes, "config": config})
    elif faults:
        print(printable(faults[0]))
    else:
        found = f"{' and '.join(paths)} is valid." if paths else f"There is no {CONFIG_PATH}."
        rest = (
            f"Keys that are not set come from {shared}, or have their defaults."
            if shared
            else "Keys that are not set show their defaults; --shared adds an owner's shared file."
        )
        say(" ".join([found, *notes, rest]))
        print(yaml.safe_dump(config, sort_keys=False, allow_unicode=True), end="")
    return 1 if faults else 0


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None


def _effective(config: Config) -> dict[str, object]:
    """Return the configuration with every validator rule listed, each with its effective severity."""
    rules = {}
    for name, rule in RULES.items():
        chosen = config.validators.get(name, RuleSettings())
        rules[name] = chosen.model_dump(mode="json") | {"severity": chosen.severity or rule.default}
    return config.model_dump(mode="json") | {"validators": rules}
