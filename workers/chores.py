"""What a control worker does beside its looks, each in a thread of its own."""

import threading

from workers.chat import chat_forever
from workers.jobs import Runtime
from workers.monitor import monitor_forever
from workers.notifier import notify_forever
from workers.pruning import prune_rows_forever
from workers.sweeper import sweep_forever
from workers.tracing import trace_forever


def start_chores(process: Runtime) -> None:
    sweeping = (process.engine, process.queues, process.settings.sweep_seconds)
    threading.Thread(target=sweep_forever, args=sweeping, daemon=True).start()
    threading.Thread(target=prune_rows_forever, args=(process.settings,), daemon=True).start()
    # Each of these returns at once if it is not set up.
    for chore in (monitor_forever, notify_forever, chat_forever, trace_forever):
        threading.Thread(target=chore, args=(process,), daemon=True).start()
