# Brawl. docs/brawl.md explains the game. A match keeps the numbers it started with.

numbers:
  # From the rulebook.
  percent_per_point: 10 # each point on a damage die adds this much
  knockout_at: 300 # a fighter is out at this percent or more
  critical_over: 100 # a critical needs its target above this percent before the hit
  # House number.
  missed_turns_to_forfeit: 3 # in a row

# Ready-made fighters, which anyone may use and the computer plays. They and their games are
# invented. Each entry is written like a file for /brawl import.
fighters:
  - name: Pip Voltaire
    game: Fusebox Frenzy
    attacks:
      - name: Static Cling
        die: D10
        special: paralysis
        description: Scuffs both socks on the carpet and offers a handshake.
      - name: Short Circuit
        die: D6
        special: combo
        description: A spark that jumps from one elbow to the other and back.
    grapple:
      name: Extension Cord
      die: D4
      description: Twelve metres of orange cable, thrown like a lasso.
    dodge:
      name: Blackout
      die: D8
      description: The lights go out, and Pip is somewhere else when they return.

  - name: Dame Marrow
    game: Crypt & Crumpet
    attacks:
      - name: Femur Flourish
        die: D6
        special: critical
        description: One perfect fencing lunge, with a leg she wasn't using.
      - name: Cold Shoulder
        die: D10
        special: paralysis
        description: Answers bad manners with a bare shoulder blade, and the room freezes.
    grapple:
      name: Ribcage
      die: D4
      description: Opens like a gate and shuts like a trap.
    dodge:
      name: Fall Apart
      die: D8
      description: Drops into a tidy heap until the danger has passed.

  - name: Big Tuba
    game: Marching Mayhem
    attacks:
      - name: Low Note
        die: D8
        special: undodgeable
        description: You don't hear it so much as feel it in your fillings.
      - name: Oom-Pah
        die: D6
        special: combo
        description: Where there is an oom, a pah is seldom far behind.
    grapple:
      name: Down the Bell
      die: D4
      description: Tips forward and swallows the opponent to the waist.
    dodge:
      name: About Turn
      die: D10
      description: A slow, proud step to the left, exactly on the beat.

  - name: Nettle
    game: Hedgerow Ninja
    attacks:
      - name: Bramble Whip
        die: D4
        special: counter attack
        description: A branch held back until just the wrong moment.
      - name: Sting
        die: D10
        special: paralysis
        description: The lightest brush of a leaf, and then the itching starts.
    grapple:
      name: Bindweed
      die: D6
      description: Roots climb both ankles and tie themselves in a bow.
    dodge:
      name: Leaf Swap
      die: D8
      description: Leaves behind a shrub of about the same height.

  - name: Courier Zed
    game: Postmasters of Orbit
    attacks:
      - name: Express Delivery
        die: D8
        special: undodgeable
        description: A parcel that finds you wherever you are hiding.
      - name: Final Notice
        die: D4
        special: critical
        description: A small red envelope with very bad news inside.
    grapple:
      name: Bubble Wrap
      die: D6
      description: Wraps, tapes and labels the opponent in one motion.
    dodge:
      name: Sorry We Missed You
      die: D10
      description: Gone already, with only a card to show for it.
