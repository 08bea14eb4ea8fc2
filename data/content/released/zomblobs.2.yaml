# Zomblobs. docs/zomblobs.md explains the keys.
# A line marked "rulebook" holds the author's own numbers. All the rest is house-made.

sizes:                 # the most units and the default Value budget, a side
  quick: {units: 3, budget: 30}
  full: {units: 6, budget: 60}
copies: 2              # of one card in an army
recover_time: 2        # Time Points
recover_heat: 4        # how far Recover moves Heat towards Norm
absorb_time: 2
absorb_heat: 1
second_side_delay: 1   # Time Points that the last unit of the side that acts second starts with

# A breed's first three units are its quick team. The last Action of a card is the gold one.
breeds:
  - name: Zomblob
    style: Slow and tough. They start hot, fight best hot, and cool as they do.
    units:
      - name: Shambler
        role: melee
        value: 10
        health: 6
        speed: 3
        mdef: 3
        rdef: 2
        will: 3
        norm: 8
        fever: 6
        coma: 12
        quirks: [{may_not_be: pushed}]
        actions:
          - {name: Gnaw, kind: melee, pow: 4, time: 3, heat: 3}
          - {name: Maul, kind: melee, pow: 5, needs: warm, time: 4, heat: -2}
          - {name: Latch, kind: melee, pow: 4, needs: warm, time: 3, heat: -1, effects: {lockdown: true}}
      - name: Spitter
        role: ranged
        value: 10
        health: 5
        speed: 2
        mdef: 2
        rdef: 3
        will: 3
        norm: 8
        fever: 6
        coma: 12
        quirks: [{pow: 1, against: Aspirant}]
        actions:
          - {name: Dribble, kind: ranged, pow: 3, range: 3, time: 3, heat: 3}
          - {name: Bile, kind: ranged, pow: 5, range: 4, needs: warm, time: 4, heat: -2}
          - {name: Scald, kind: ranged, pow: 4, range: 3, needs: warm, time: 3, heat: -2, effects: {heat: 2}}
      - name: Murmurer
        role: support  # rulebook
        value: 9
        health: 4
        speed: 3
        mdef: 2        # rulebook
        rdef: 4        # rulebook
        will: 5        # rulebook
        norm: 8
        fever: 6
        coma: 12
        quirks: [{may_not_be: delayed}, {may_not_be: flanked}]  # rulebook
        actions:       # rulebook: the second stops a unit moving, the last delays and heats
          - {name: Mutter, kind: ranged, pow: 4, range: 4, time: 3, heat: 2}
          - {name: Hush, kind: will, range: 4, targets: any, needs: warm, time: 2, heat: -1, effects: {lockdown: true}}
          - {name: Fever Dream, kind: will, range: 4, targets: any, needs: warm, time: 3, heat: -2, effects: {delay: 3, heat: 3}}
      - name: Bloater
        role: melee
        value: 11
        health: 6
        speed: 2
        mdef: 2
        rdef: 2
        will: 2
        norm: 9
        fever: 6
        coma: 12
        quirks: [{speed: 1, when: warm}]
        auras:
          - {name: Stench, radius: 1, affects: enemies, gives: {mdef: -1}}
        actions:
          - {name: Smother, kind: melee, pow: 3, time: 4, heat: 2}
          - {name: Burst, kind: melee, pow: 6, needs: warm, time: 4, heat: -4, effects: {damage: 1}, user: {damage: 1}}
      - name: Lobber
        role: ranged
        value: 10
        health: 5
        speed: 2
        mdef: 2
        rdef: 3
        will: 3
        norm: 8
        fever: 6
        coma: 12
        quirks: [{sees_through_units: true}]
        actions:
          - {name: Flick, kind: ranged, pow: 3, range: 4, time: 3, heat: 3}
          - {name: Mortar, kind: ranged, pow: 5, range: 5, needs: warm, time: 4, heat: -3}
          - {name: Tar Ball, kind: ranged, pow: 4, range: 4, needs: warm, time: 4, heat: -2, effects: {delay: 1}}
      - name: Stoker
        role: support
        value: 9
        health: 4
        speed: 3
        mdef: 2
        rdef: 3
        will: 4
        norm: 9
        fever: 6
        coma: 12
        quirks: [{mdef: 1, when: warm}]
        auras:
          - {name: Swelter, radius: 1, affects: allies, gives: {pow: 1, when: warm}}
        actions:
          - {name: Cinder, kind: ranged, pow: 3, range: 3, time: 3, heat: 1}
          - {name: Knit, kind: will, range: 2, targets: ally, needs: warm, time: 4, heat: -2, effects: {heal: 2, heat: 1}}

  - name: Aspirant
    style: Armoured and precise. They start cool, fight best cool, and must shed their Heat.
    units:
      - name: Interceptor
        role: melee    # rulebook
        value: 10
        health: 6
        speed: 3
        mdef: 3
        rdef: 3
        will: 6        # rulebook
        norm: 2
        fever: 6
        coma: 10
        quirks: [{may_not_be: locked}]
        auras:         # rulebook: it slows every nearby unit
          - {name: Drag Field, radius: 2, affects: all, gives: {speed: -1}}
        actions:       # rulebook: a WILL attack that locks a unit in place
          - {name: Baton, kind: melee, pow: 4, needs: cool, time: 3, heat: 3}
          - {name: Pin, kind: will, range: 3, targets: any, time: 2, heat: -2, effects: {lockdown: true}}
      - name: Surveyor
        role: ranged
        value: 11
        health: 5
        speed: 3
        mdef: 3
        rdef: 3
        will: 4
        norm: 2
        fever: 6
        coma: 10
        quirks: [{sees_through_units: true}]
        actions:
          - {name: Potshot, kind: ranged, pow: 3, range: 4, time: 3, heat: -2}
          - {name: Long Shot, kind: ranged, pow: 5, range: 5, needs: cool, time: 4, heat: 4}
          - {name: Icicle, kind: ranged, pow: 4, range: 4, needs: cool, time: 3, heat: 2, effects: {heat: -2}}
      - name: Lancer
        role: melee
        value: 9
        health: 5
        speed: 3
        mdef: 2
        rdef: 3
        will: 3
        norm: 2
        fever: 6
        coma: 10
        quirks: [{pow: 1, against: Zomblob}]
        actions:
          - {name: Jab, kind: melee, pow: 3, time: 3, heat: -2}
          - {name: Vent, kind: self, time: 2, heat: -5, user: {heal: 1}}
          - {name: Skewer, kind: melee, pow: 5, needs: cool, time: 4, heat: 4}
      - name: Sentinel
        role: melee
        value: 10
        health: 5
        speed: 3
        mdef: 3
        rdef: 3
        will: 4
        norm: 2
        fever: 6
        coma: 10
        quirks: [{may_not_be: flanked, when: cool}]
        auras:
          - {name: Bulwark, radius: 1, affects: allies, gives: {rdef: 1}}
        actions:
          - {name: Shove, kind: melee, pow: 3, time: 3, heat: -2, effects: {push: 1}}
          - {name: Hammer, kind: melee, pow: 5, needs: cool, time: 4, heat: 4}
      - name: Prism
        role: ranged
        value: 10
        health: 5
        speed: 3
        mdef: 2
        rdef: 3
        will: 3
        norm: 2
        fever: 6
        coma: 10
        quirks: [{pow: 1, against: Feral}]
        actions:
          - {name: Glint, kind: ranged, pow: 3, range: 3, time: 3, heat: -2}
          - {name: Beam, kind: ranged, pow: 5, range: 3, needs: cool, time: 4, heat: 3}
          - {name: Dazzle, kind: will, range: 3, needs: cool, time: 2, heat: 2, effects: {delay: 3}}
      - name: Tender
        role: support
        value: 9
        health: 5
        speed: 3
        mdef: 2
        rdef: 3
        will: 5
        norm: 2
        fever: 6
        coma: 10
        quirks: [{pow: 1, against: Feral}]
        actions:
          - {name: Needle, kind: ranged, pow: 3, range: 3, time: 3, heat: -1}
          - {name: Frostbite, kind: will, range: 3, needs: cool, time: 3, heat: 2, effects: {damage: 1, heat: -3}}
          - {name: Soothe, kind: will, range: 1, targets: ally, needs: cool, time: 4, heat: 2, effects: {heal: 2, heat: -2}}

  - name: Feral
    style: Fast and wild. Each attack swings them between cool and warm, with other tricks in each.
    units:
      - name: Rhino
        role: melee    # rulebook
        value: 11
        health: 6
        speed: 3
        mdef: 3
        rdef: 2
        will: 5        # rulebook
        norm: 4
        fever: 7
        coma: 12
        quirks: [{speed: 1, when: warm}]
        actions:       # rulebook: melee attacks of POW 5 and 6
          - {name: Ram, kind: melee, pow: 5, needs: cool, time: 4, heat: 4, effects: {push: 1}}
          - {name: Wallow, kind: self, needs: warm, time: 3, heat: -4, user: {heal: 1}}
          - {name: Gore, kind: melee, pow: 6, needs: warm, time: 4, heat: -4}
      - name: Banshee
        role: ranged   # rulebook
        value: 10
        health: 5
        speed: 3
        mdef: 2
        rdef: 2
        will: 4
        norm: 4
        fever: 7
        coma: 12
        quirks: [{rdef: 1, when: cool}]
        actions:       # rulebook: a ranged attack of POW 4
          - {name: Wail, kind: ranged, pow: 4, range: 4, needs: cool, time: 3, heat: 4}
          - {name: Dirge, kind: will, range: 4, needs: cool, time: 2, heat: 3, effects: {delay: 2}}
          - {name: Shriek, kind: ranged, pow: 4, range: 2, needs: warm, time: 3, heat: -4, effects: {delay: 2}}
      - name: Jackal
        role: melee
        value: 9
        health: 5
        speed: 4
        mdef: 2
        rdef: 3
        will: 4
        norm: 4
        fever: 7
        coma: 12
        quirks: [{may_not_be: locked, when: warm}]
        actions:
          - {name: Nip, kind: melee, pow: 3, needs: cool, time: 2, heat: 4}
          - {name: Savage, kind: melee, pow: 5, needs: warm, time: 4, heat: -4}
          - {name: Hamstring, kind: melee, pow: 4, needs: warm, time: 3, heat: -3, effects: {lockdown: true}}
      - name: Mantis
        role: melee
        value: 10
        health: 5
        speed: 4
        mdef: 2
        rdef: 2
        will: 3
        norm: 4
        fever: 7
        coma: 12
        quirks: [{mdef: 1, when: cool}]
        actions:
          - {name: Slice, kind: melee, pow: 5, needs: cool, time: 3, heat: 4}
          - {name: Devour, kind: melee, pow: 5, needs: warm, time: 4, heat: -4, user: {heal: 1}}
          - {name: Scythe, kind: melee, pow: 5, needs: warm, time: 4, heat: -4}
      - name: Porcupine
        role: ranged
        value: 10
        health: 5
        speed: 3
        mdef: 3
        rdef: 2
        will: 3
        norm: 4
        fever: 7
        coma: 12
        quirks: [{may_not_be: flanked}]
        actions:
          - {name: Quill, kind: ranged, pow: 5, range: 4, needs: cool, time: 4, heat: 4}
          - {name: Bristle, kind: melee, pow: 4, needs: warm, time: 3, heat: -3, effects: {push: 2}}
          - {name: Volley, kind: ranged, pow: 5, range: 2, needs: warm, time: 4, heat: -4}
      - name: Howler
        role: support
        value: 9
        health: 5
        speed: 4
        mdef: 2
        rdef: 3
        will: 5
        norm: 4
        fever: 7
        coma: 12
        quirks: [{may_not_be: delayed}]
        auras:
          - {name: Pack Call, radius: 2, affects: allies, gives: {pow: 1, when: cool}}
        actions:
          - {name: Bark, kind: ranged, pow: 4, range: 3, needs: cool, time: 3, heat: 4}
          - {name: Goad, kind: will, range: 4, needs: warm, time: 3, heat: -4, effects: {damage: 1, heat: 3}}

# Columns B, D, F and H are one hex shorter than the others. Each map is the same from both ends.
# The challenger's starts come first, and an army's units take them in order.
maps:
  - name: Petri Dish
    columns: 9
    rows: 8
    walls: [C4, G5, D5, F3]
    starts: [[E8, C8, G8, F7, A8, I8], [E1, G1, C1, D1, I1, A1]]
    time_limit: {quick: 18, full: 26}
  - name: Ribcage
    columns: 9
    rows: 8
    walls: [B3, C3, G3, H3, B5, C6, G6, H5]
    starts: [[E8, D7, F7, C8, G8, B7], [E1, F1, D1, G1, C1, H1]]
    time_limit: {quick: 18, full: 26}
  - name: Drain
    columns: 9
    rows: 8
    walls: [E4, E5, D4, F4, A4, I5]
    starts: [[E8, C8, G8, D7, F7, H7], [E1, G1, C1, F1, D1, B1]]
    time_limit: {quick: 20, full: 28}
