# Zomblobs' guided match. data/lessons/scripts.py explains the keys.
# It brings its own units and map, so that no change to the real ones can spoil it.

content:
  sizes: {quick: {units: 3, budget: 30}, full: {units: 6, budget: 60}}
  second_side_delay: 0
  breeds:
    - name: Feral
      units:
        - name: Cub
          role: melee
          value: 10
          health: 6
          speed: 3
          mdef: 3
          rdef: 3
          will: 4
          norm: 4
          fever: 7
          coma: 12
          quirks: [{may_not_be: flanked}]  # so that its facing changes no roll
          actions:
            - {name: Nip, kind: melee, pow: 4, needs: cool, time: 3, heat: 4}
            - {name: Savage, kind: melee, pow: 5, needs: warm, time: 2, heat: -4}
    - name: Zomblob
      units:
        - name: Straggler
          role: melee
          value: 6
          health: 5
          speed: 2
          mdef: 2
          rdef: 2
          will: 2
          norm: 8
          fever: 6
          coma: 12
          quirks: [{may_not_be: pushed}]
          actions:
            - {name: Slap, kind: melee, pow: 2, time: 4}
            - {name: Gob, kind: ranged, pow: 4, range: 3, time: 3}
        - name: Dozer
          role: melee
          value: 4
          health: 4
          speed: 1
          mdef: 1
          rdef: 2
          will: 2
          norm: 8
          fever: 6
          coma: 12
          quirks: [{may_not_be: pushed}]
          actions:
            - {name: Doze, kind: self, time: 8, heat: -1}
            - {name: Slap, kind: melee, pow: 2, time: 4}
  maps:
    - name: Nursery
      columns: 5
      rows: 6
      starts: [[C6, A6, E6, B5, D5, A5], [C1, E1, A1, B1, D1, A2]]
      time_limit: {quick: 26, full: 26}

options: {first: 0, practice: true}
learner: {units: [Cub]}
opponent: {name: Coach, units: [Straggler, Dozer]}
opponent_strategy: tactical
learner_strategy: tactical
free: 'face \w+'

turns:
  - at: Activation 1
    step:
      title: Move, then act
      say: >-
        You have the Cub, and win by felling both of Coach's blobs. In its turn a unit moves up to
        its Speed and takes one Action. Nobody is in reach yet, so close in and Recover, which is
        the Action that rests a unit.
      ask: Press **Take turn**, go to **C4**, choose **Recover**, and confirm.
      do: c4 recover
  - {at: Activation 2, opponent: c3 slap cub}
  - {at: Activation 3, opponent: doze}

  - at: Activation 4
    step:
      title: Both sides roll
      say: >-
        Nip rolls {breeds[Feral][units][Cub][actions][Nip][pow]} dice against the Straggler's
        {breeds[Zomblob][units][Straggler][mdef]}. Each 3 to 6 is a success, and you deal 1
        damage for each success more than theirs. (A lesson's dice are picked to be kind.)
      ask: Take your turn, stay on **C4**, and use **Nip**.
      do: nip straggler
    shows: [Affected]
  - {at: Activation 5, opponent: slap cub}

  - at: Activation 6
    step:
      title: Heat
      say: >-
        Nip heated the Cub, which is now **warm** and has a different Action. Savage hits harder,
        and cools it again. At {breeds[Feral][units][Cub][coma]} Heat it could only Recover.
      ask: Stay on **C4**, and use **Savage**.
      do: savage straggler
    shows: [Affected]

  - at: Activation 7
    step:
      title: Flank
      say: >-
        A unit that is struck or shot from behind defends with one die fewer. The Straggler's
        yellow arrow shows that it faces south, so walk round to its back.
      ask: Go to **C2**, and use **Nip**.
      do: c2 nip straggler
    shows: [WentInert]
  - {at: Activation 8, opponent: doze}

  - at: Activation 9
    step:
      title: Absorb the fallen
      say: >-
        The Straggler has no Health left, so it is Inert, and its Value goes on your score.
        A unit next to it may absorb it, and learns the last Action on its card.
      ask: Stay on **C2**, and use **Absorb**.
      do: absorb
    shows: [Absorbed]

  - at: Activation 10
    step:
      title: Time Points
      say: >-
        Every Action costs Time Points (TP), and the unit with the fewest goes next. Doze cost
        {breeds[Zomblob][units][Dozer][actions][Doze][time]} and Absorb only {absorb_time}, so it
        is your turn again. Try what you absorbed: it has range.
      ask: Stay on **C2**, and use **Gob**.
      do: gob dozer
    shows: [Affected]

last_step:
  title: Finish it
  say: Fell the Dozer. The panel gives the odds of each attack, and **Cards** shows every unit.
  ask: Press **Take turn**, and do as you like.

summary: >-
  A real match gives you a team of one breed, each unit with its own quirks. If time runs out, the
  higher score wins. `/zomblobs army` builds your own team.
