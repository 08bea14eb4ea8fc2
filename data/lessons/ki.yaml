# Ki's guided match. data/lessons/scripts.py explains the keys.

options: {spar: true, closed: true}
learner: {power: 1000, speed: 500, endurance: 400, moves: [Kamehameha, Masenko]}
opponent: {name: Coach, power: 850, speed: 500, endurance: 400, moves: [Masenko]}
opponent_strategy: easy
learner_strategy: normal

turns:
  - at: Round 1, moves 0–1
    step:
      title: Post a move
      say: >-
        Ki is your health, and you win by taking all of Coach's. A round is five numbered moves
        each, posted a few at a time. A Kick deals {moves[Kick][damage]}% of your power.
      ask: Press **Post moves**, write `kick` as move 1, and post it.
      do: 1. kick
      also: [1. punch]
  - {at: "Round 1, moves 0–2", opponent: 1. wait 2. kick}

  - at: Round 1, moves 2–3
    step:
      title: Corresponding moves
      say: >-
        You answer an attack with your **corresponding move**: the one with the same number.
        Coach's move 2 is a kick, so make your move 2 a Block.
        With move 3 you lead, and Coach must answer.
      ask: Post `block` as move 2 and `punch` as move 3.
      do: 2. block 3. punch
      also: [2. block 3. kick]
  - {at: "Round 1, moves 3–4", opponent: 3. wait 4. punch}

  - at: Round 1, moves 4–5
    step:
      title: Counter
      say: >-
        When two attacks meet, the stronger lands, less the weaker. Your kick outweighs Coach's
        punch. Nothing is dealt until the round's last post is in.
      ask: Post `kick` as move 4 and `punch` as move 5.
      do: 4. kick 5. punch
      also: [4. kick 5. kick]
  - {at: "Round 1, move 5", opponent: 5. wait, shows: [Blocked, Countered, Report]}
  - {at: "Round 2, moves 0–1", opponent: 1. wait}

  - at: Round 2, moves 0–2
    step:
      title: Charge a blast
      say: >-
        Blasts hit far harder, but cost ki and grow with each move spent on them: a Kamehameha to
        {moves[Kamehameha][damage]}% of your power. Move 0 lets you start before anyone can strike.
      ask: Post `charge Kamehameha` as move 0, `fire` as move 1 and `wait` as move 2.
      do: 0. charge Kamehameha 1. fire 2. wait
  - {at: "Round 2, moves 2–3", opponent: 2. wait 3. Masenko}

  - at: Round 2, moves 3–4
    step:
      title: Dodge
      say: >-
        Coach fires a Masenko. A Block would stop {moves[Block][blocks][ki]}% of it, and a Dodge
        avoids it all. Each round allows only so many, so keep them for what hurts.
      ask: Post `dodge` as move 3 and `punch` as move 4.
      do: 3. dodge 4. punch
      also: [3. dodge 4. kick]
  - {at: "Round 2, moves 4–5", opponent: 4. wait 5. Masenko}

  - at: Round 2, move 5
    step:
      title: Power struggle
      say: >-
        Meet a blast with your own, and you may lock them together. If both hold until the round
        ends, you share the damage, which suits whoever has more ki. That is you.
      ask: Post `Masenko, power struggle` as move 5.
      do: 5. Masenko, power struggle
    shows: [Charged, Struggle, Report]

last_step:
  title: Finish it
  say: Coach is nearly out. **My moves** lists what you know, and a preview shows what a post costs.
  ask: Post any moves you like.

summary: >-
  That was a spar with a borrowed fighter, so it changed nothing. `/ki create` makes your own, who
  grows with real battles, and can be robbed or killed in them. Challenges from here are spars.

challenge: {options: {spar: true}, rated: false}
