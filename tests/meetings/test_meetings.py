from tests.meetings.machine import run


def test_features_meet_without_breaking_a_promise():
    passed = run(1, examples=4)
    assert passed["examples"] == 4 and passed["steps"] > 200
    assert passed["a world seen before"] and passed["mod correct: applied"]
