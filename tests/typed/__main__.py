from tests.typed import SETS, score

for name in SETS:
    for label, counts in score(name).items():
        print(name, label, counts.total(), dict(counts.most_common()))
