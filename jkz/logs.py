"""Log lines on standard error, with secrets masked."""

import logging
import sys
from typing import Any

import structlog

from jkz.masking import mask


def configure_logs(level: str) -> None:
    render = structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)

    def masked(logger: Any, name: str, event: Any) -> str:
        return mask(render(logger, name, event))

    shared: list[Any] = [structlog.processors.add_log_level, structlog.processors.TimeStamper(fmt="iso")]
    structlog.configure(
        processors=[*shared, masked],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    # Libraries log through the standard module, and below a warning only about themselves.
    handler = logging.StreamHandler(sys.stderr)
    drop_meta = structlog.stdlib.ProcessorFormatter.remove_processors_meta
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(foreign_pre_chain=shared, processors=[drop_meta, masked])
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
