# Free-form's limit, and the set-ups that every server starts with.
# docs/freeform.md says what each of a set-up's keys means.

answer_limit: 1000  # characters in one sealed answer

setups:
  - name: Night Market
    mode: sealed
    rounds: 5
    prompt: The lanterns are lit. How do you spend the night?
    choices: [Trade, Steal, Guard]
    counters: {Chips: 10}
    rules: |-
      Five nights, and everyone starts with 10 chips. Each night, choose in secret.
      Trade: gain 2 chips.
      Steal: take 3 chips from each trader. If anyone guards, you take nothing.
      Guard: take 2 chips from each thief. With no thief about, pay 1.
      Whoever has the most chips after the fifth night wins.

  - name: Duel of Words
    mode: ordered
    rounds: 3
    min_words: 30
    prompt: Two rivals meet on a rope bridge, and neither will step aside.
    counters: {Rounds won: 0}
    rules: |-
      Three rounds, with one post each in every round.
      Answer your opponent's last attack, and then make one of your own.
      Write what you try, and leave it to your opponent to say how it lands.
      The host gives each round to the better post. Two rounds win the duel.
