from tests.meetings.machine import run


def test_features_meet_without_breaking_a_promise():
    passed = run(1, examples=5)
    assert passed["examples"] == 5 and passed["steps"] > 300
    assert passed["a world seen before"] and passed["mod correct: applied"]
