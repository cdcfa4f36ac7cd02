import time

import psutil
import pytest


@pytest.fixture
def wait_until_ended():
    def has_ended(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    def wait(*pids):
        deadline = time.monotonic() + 120
        while not all(map(has_ended, pids)):
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait
