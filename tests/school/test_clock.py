import time

import pytest

from caries_desktop.domain.child import Child
from caries_desktop.services.safekeeping import set_up
from support.driving import messages
from support.school import KEY, settle


@pytest.mark.parametrize(
    ("days_ahead", "warned"), [(0, False), (-370, False), (9, True), (-999, True)]
)
def test_a_clock_that_is_far_out_is_pointed_out(window, home, monkeypatch, days_ahead, warned):
    records, then = set_up(home, KEY, "x"), time.time_ns() + days_ahead * 86_400 * 10**9
    with monkeypatch.context() as clock:
        clock.setattr(time, "time_ns", lambda: then)
        records.add_child(Child(given_name="Invented"))
    window._workspace.session.adopt(records)
    settle(window)
    assert ["date is" in text for text in messages(window)] == [True] * warned
