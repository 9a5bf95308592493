from c45py.cli.console import Forecast
from c45py.core.run import Progress


def test_the_time_left_goes_by_the_pace_of_the_latest_task_and_counts_down_between_steps():
    forecast = Forecast(0)
    forecast.observe(Progress("Reading", 9, 10), 1)
    forecast.observe(Progress("Cross-validating", 0, 10), 5)
    assert forecast.text(14) == ""
    forecast.observe(Progress("Cross-validating", 1, 10), 15)
    forecast.observe(Progress("Cross-validating", 1, 10), 18)
    assert [forecast.text(now) for now in (15, 20, 200)] == ["about 90 s left", "about 85 s left", ""]
    forecast.observe(Progress("Cross-validating", 2, 10), 305)
    assert forecast.text(305) == "about 20 min left"


def test_a_task_with_no_known_end_has_no_time_left():
    forecast = Forecast(0)
    for step in range(5):
        forecast.observe(Progress("Searching", step), step)
    assert forecast.text(5) == ""
