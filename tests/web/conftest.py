import socket
import threading
from contextlib import contextmanager

import pytest


@pytest.fixture(scope="session")
def serving():
    """Runs a server on a free port of this machine, and gives a client of it."""
    pytest.importorskip("fastapi")
    uvicorn, httpx = pytest.importorskip("uvicorn"), pytest.importorskip("httpx")
    from web.faulty import service

    from standsfor.web.app import create_app
    from standsfor.web.intake import Limits

    @contextmanager
    def running(**limits):
        app = create_app(service, Limits(**limits))
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                with httpx.Client(base_url=address, trust_env=False, timeout=120) as client:
                    yield client
            finally:
                server.should_exit = True
                thread.join()

    return running


@pytest.fixture(scope="session")
def client(serving):
    with serving(megabytes=1, workers=2) as client:
        yield client
