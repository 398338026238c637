from jkz.core.settings import load_settings
from jkz.db.database import open_database
from jkz.db.leases import hold
from jkz.github.client import GitHub
from jkz.github.credentials import load_credentials
from jkz.reconcile.redeliveries import reconcile_deliveries
from tests.support.databases import make_tables
from tests.support.hub import Hub
from tests.support.processes import free_port


def test_asking_for_lost_deliveries_ends_when_the_next_sweep_is_near(tmp_path):
    with Hub(f"http://127.0.0.1:{free_port()}/webhook") as hub:
        settings = load_settings(hub.env | {"JKZ_HOME": str(tmp_path)})
        make_tables(settings)
        engine, session = open_database(settings), GitHub(load_credentials(settings)).session(None)
        hub.drop_deliveries()
        for _ in range(3):
            hub.open_issue()
        hub.settle()

        def asked(sweep_seconds):
            hub.clear_calls()
            with hold(engine, "deliveries") as lease:
                reconcile_deliveries(session, lease, sweep_seconds)
            return sum(call["path"].endswith("/attempts") for call in hub.calls())

        assert asked(0) == 1
        assert asked(300) >= 3
        engine.dispose()
