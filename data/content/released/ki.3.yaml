# The Ki battle board's house data. The rulebook's own moves page is lost, so all of this is ours.
# Damage and cost are percents of the user's full power level.

# A battle still undecided after this many rounds is a draw without rewards.
round_limit: 20

# In a power struggle, a blast with at least this percent of the other's damage overcomes it.
overcome_percent: 200   # 0: never
copy_exp_lead: 3        # the least lead in exp that counts towards copying a move

fleeing:
  at_move_zero: true
  runner_exposed: true  # can't dodge or counter, and stops at most half of a blast

forms:
  revert: true          # a free move that ends a transformation
  ki_rises_from: 200    # one that adds this percent to power, or more, multiplies ki too; 0: none

items_in_battle: 0      # how many items a fighter may use in one battle
free_moves_help_allies: true  # a free move that is posted alone can heal or help a named ally

absence:
  forfeit_after: 3      # deadlines missed in a row; 0: never
  never_killed: false   # true: a fighter who missed their last deadline can't be killed

# A new character. Everyone also knows Punch, Kick, Block and Dodge.
start:
  stats: {power: 1000, speed: 500, endurance: 400, intelligence: 100}
  moves: [Ki Blast, Masenko, Kamehameha, Jump, Focus, Second Wind]
  money: 0

# If there are races, a new character chooses one, and starts with its sheet instead. For example:
#   - {name: Namekian, stats: {power: 900, speed: 500, endurance: 600, intelligence: 150},
#      moves: [Ki Blast, Second Wind], money: 50, items: [Rice Ball], description: Green and tough.}
races: []
approve_characters: false   # true: a new character waits for a moderator

rest_hours: 15          # the forced rest after a defeat, and the rest that heals
shield_hours: 24        # how long a spared loser can't be challenged
hell_days: 15           # the sentence for dying while dead
leave_hours: 24         # how long a master lets the dead walk among the living
reward_every_hours: 24  # how often one member can be rewarded against the same member; 0: always
purse: 200              # zeni for a rewarded win

rewards:                # the percent of the opponent's stats that each result earns
  win: 15
  draw: 5
  loss: 3
  cap: 0                # the most that a stat gains, as a percent of itself; 0: no cap

farming:
  reward_needs_damage: true     # dealt or taken in a completed round
  reward_at_round_limit: false
  reward_runners: false         # whose side fights on to a result
  own_characters_apart: true    # a member's characters can't help, revive or trade with each other
  battles_before_trade: 1       # real battles that a partner needs before trading places
  repeat_days: 7                # each reward against a member in this time halves the next; 0: off
  limit_spoils: true            # spoils come only with a full reward

resting:
  forced_starts_after_hours: 0     # after the battle
  forced_after_any_knockout: true  # false: only losers must rest
  food_ends_forced: false          # once it has healed every wound
  battle_breaks_off: true          # false: nobody fights, or is challenged, during any rest

training:
  every_hours: 20       # 0: no wait
  while_resting: false
  # A session raises one stat, by an amount or by a percent of it, such as 2%.
  gains: {power: 40, speed: 30, endurance: 40, intelligence: 10}
  hell_bonus: 50        # percent more for training in Hell

search:                 # always finds money; chances are percents
  every_hours: 20
  while_resting: false
  least_money: 50
  most_money: 150
  item_chance: 10
  dragonball_chance: 30

creation:               # the most that a proposed move may have
  ki_damage: 75
  physical_damage: 12
  bonus: 5
  heals: 15             # 0: nobody may propose a healing move
  raises: 25            # 0: nobody may propose a transformation

dragonball_sets: [Earth, Namek]
dragonballs_in_a_set: 7

# price: without one it is not for sale, and no search finds it
# heals: used up to restore this percent of the power level
# training: percent more from training while it is owned (the best one counts)
# radar: added to the chance of finding a dragonball while it is owned (the best one counts)
# effects: what it does in a battle besides healing, written as a move's are
items:
  - {name: Rice Ball, price: 60, heals: 30, description: A quick meal between fights.}
  - {name: Senzu Bean, price: 250, heals: 100, description: One bite closes every wound.}
  - {name: Weighted Clothing, price: 600, training: 25, description: Makes every step a workout.}
  - {name: Gravity Chamber, price: 2500, training: 75, description: A gym with a cruel dial.}
  - {name: Dragon Radar, price: 1200, radar: 30, description: Beeps when a dragonball is near.}

# kind         physical, ki, defence, support, healing or transformation
# damage       of an attack at full charge
# cost         of a blast at full charge, where it is not half the damage; or of another move
# free         combines with one other move
# solitary     combines with nothing; so does a ki attack, a healing move, a transformation or a
#              support move with effects, unless it says otherwise
# unblockable, undodgeable, immune (to outclassing)
#              a blast has these only at full charge; a support move lends them to a physical attack
# per_round    how often it works in one round
# per_battle   how often it works in one battle
# blocks       the percent of each kind of damage that it stops
# dodges       avoids the attacks of its move
# bonus        damage added to a physical attack
# lasting      works until the round ends, and not only in its own move
# heals        ki restored to the user or an ally
# raises       the percent that a transformation adds to power, speed, endurance and intelligence
# upkeep       what a transformation costs at the end of each round
# effects      such as "stun 1, poison 5% for 2 rounds"; docs/effects.md lists them all
# aliases      other names that a post may use
# price        zeni to learn it; without one, it can only be copied, won or granted
moves:
  - {name: Punch, kind: physical, damage: 5, description: Quick enough to throw four at once.}
  - {name: Kick, kind: physical, damage: 6, description: Slower than a punch and a little heavier.}
  - name: Block
    kind: defence
    blocks: {physical: 100, ki: 50}
    per_round: 2
    description: Arms crossed and feet planted.
  - {name: Dodge, kind: defence, dodges: true, per_round: 1, description: Be somewhere else.}

  # Free moves
  - name: Jump
    kind: support
    free: true
    bonus: 3
    per_round: 2
    price: 100
    description: Come down on them with your whole weight.
  - name: Focus
    kind: support
    free: true
    bonus: 2
    lasting: true
    cost: 1
    per_round: 1
    price: 100
    description: A slow breath that sharpens every blow.
  - name: Feint
    kind: support
    free: true
    undodgeable: true
    per_round: 1
    price: 300
    description: Show one blow and throw another.
  - name: Kaioken
    kind: support
    free: true
    bonus: 8
    lasting: true
    cost: 8
    per_round: 1
    price: 1500
    description: A red aura that burns ki to drive your fists.
  - name: Brace
    kind: defence
    free: true
    blocks: {physical: 50, ki: 25}
    per_round: 1
    price: 300
    description: Tense up and take some of the sting out.
  - name: Afterimage
    kind: defence
    free: true
    dodges: true
    cost: 6
    per_round: 1
    price: 1200
    description: Leave a blur behind to take the hit.

  # Solitary defences
  - name: Energy Barrier
    kind: defence
    solitary: true
    immune: true
    blocks: {physical: 100, ki: 100}
    cost: 6
    per_round: 1
    price: 1000
    description: A sphere of ki that holds against anyone.
  - name: Iron Skin
    kind: defence
    solitary: true
    lasting: true
    blocks: {physical: 50, ki: 20}
    cost: 4
    per_round: 1
    price: 700
    description: Harden your body before the blows begin.
  - name: Instant Transmission
    kind: defence
    solitary: true
    immune: true
    dodges: true
    cost: 3
    per_round: 1
    description: Vanish, however fast they are.

  # Healing and transformations
  - name: Second Wind
    kind: healing
    heals: 16  # so that equal newcomers last into round 4, having attacked first twice each
    per_battle: 2
    price: 500
    description: Grit your teeth and find something left.
  - name: Healing Hands
    kind: healing
    heals: 25
    cost: 10
    per_battle: 2
    price: 1200
    description: A warm glow that closes wounds, yours or a friend's.
  - name: Super Saiyan
    kind: transformation
    raises: {power: 25, speed: 25}
    cost: 5
    upkeep: 3
    price: 3000
    aliases: [SSJ]
    description: Golden hair, and a rage that burns ki.
  - name: Great Ape
    kind: transformation
    raises: {power: 50}
    cost: 12
    upkeep: 6
    price: 2500
    description: One look at the full moon.
  - name: Drop the Weights
    kind: transformation
    raises: {speed: 80}
    cost: 4
    upkeep: 2
    price: 1500
    description: The cape hits the ground and cracks it.

  # Physical techniques
  - name: Headbutt
    kind: physical
    damage: 8
    per_round: 1
    price: 150
    description: Crude, and nobody expects it.
  - name: Sweep
    kind: physical
    damage: 5
    unblockable: true
    per_round: 2
    price: 250
    description: Goes under any guard.
  - name: Pressure Point
    kind: physical
    damage: 6
    immune: true
    solitary: true
    per_round: 2
    price: 600
    description: One finger, placed where strength and speed don't help.
  - name: Wolf Fang Fist
    kind: physical
    damage: 11
    solitary: true
    per_round: 2
    price: 600
    description: A snapping rush of clawed hands.
  - name: Meteor Combination
    kind: physical
    damage: 16
    solitary: true
    per_round: 1
    price: 1200
    description: Knock them skyward, then beat them back down.

  # Ki attacks
  - name: Ki Blast
    kind: ki
    damage: 10
    solitary: false
    undodgeable: true  # so that every new character can hit an opponent of three times their speed
    price: 100
    description: A scatter of small shots, light enough to throw on the move.
  - name: Eye Beam
    kind: ki
    damage: 13
    undodgeable: true
    price: 400
    description: Lands wherever you look.
  - name: Dodon Ray
    kind: ki
    damage: 15
    cost: 6
    price: 500
    description: A thrifty beam from one fingertip.
  - name: Death Beam
    kind: ki
    damage: 14
    cost: 9
    unblockable: true
    price: 800
    description: Thin as a needle, and goes through like one.
  - {name: Masenko, kind: ki, damage: 20, price: 200, description: A golden flash from overhead.}
  - name: Destructo Disc
    kind: ki
    damage: 25
    unblockable: true
    immune: true
    price: 1100
    description: A spinning edge that cuts the mighty and the weak alike.
  - name: Hellzone Grenade
    kind: ki
    damage: 25
    undodgeable: true
    price: 900
    description: The shots that missed were surrounding you.
  - {name: Kamehameha, kind: ki, damage: 30, price: 400, description: The classic two-handed wave.}
  - name: Galick Gun
    kind: ki
    damage: 35
    cost: 16
    price: 700
    description: A violet torrent, fired from the shoulder.
  - name: Tri-Beam
    kind: ki
    damage: 30
    cost: 20
    undodgeable: true
    immune: true
    price: 1200
    description: Flattens all that it frames, and drains its user.
  - name: Ultimate Blast
    kind: ki
    damage: 40
    price: 800
    description: No finesse, only a great deal of energy.
  - name: Special Beam Cannon
    kind: ki
    damage: 45
    unblockable: true
    price: 1400
    description: A corkscrew beam that drills through any guard.
  - name: Big Bang Attack
    kind: ki
    damage: 45
    cost: 20
    price: 1200
    description: One dense sphere from an open palm.
  - name: Chou Kamehameha
    kind: ki
    damage: 50
    price: 1300
    description: The classic wave, grown wider than its user.
  - name: Final Flash
    kind: ki
    damage: 60
    unblockable: true
    price: 2000
    description: Everything you have, in a straight line.
  - name: Spirit Bomb
    kind: ki
    damage: 75
    cost: 20
    unblockable: true
    immune: true
    description: Borrowed energy. Cheap, if they give you the time.

  # Techniques with effects
  - name: Dazzling Flare
    kind: support
    effects: stun 1, cooldown 1 round
    cost: 2
    price: 700
    description: A white flash that leaves them groping.
  - name: Leeching Grip
    kind: physical
    damage: 7
    effects: drain 50%
    solitary: true
    per_round: 1
    price: 900
    description: What they lose runs up your arm.
  - name: Reckless Charge
    kind: physical
    damage: 18
    effects: recoil 25%
    solitary: true
    per_round: 1
    price: 800
    description: Head down, and never mind the landing.
  - name: Venom Claw
    kind: physical
    damage: 4
    effects: poison 4% for 2 rounds
    solitary: true
    per_round: 1
    price: 800
    description: Only a scratch, at first.
  - name: Numbing Chop
    kind: physical
    damage: 6
    effects: speed -30% for 2 rounds
    solitary: true
    per_round: 1
    price: 600
    description: The edge of a hand, just above the knee.
  - name: Hailstone Volley
    kind: ki
    damage: 6
    cost: 8
    effects: hits 3, cooldown 1 round
    price: 900
    description: Three shots that arrive as one.
  - name: Ring of Fire
    kind: ki
    damage: 12
    cost: 10
    effects: all enemies, burn 2% for 2 rounds
    price: 1300
    description: Spreads outwards, and clings.
  - name: Last Light
    kind: ki
    damage: 60
    unblockable: true
    effects: all enemies, sacrifice
    price: 1500
    description: For when someone else can finish the fight.
  - name: Mirror Guard
    kind: defence
    solitary: true
    blocks: {physical: 50, ki: 50}
    effects: reflect 50%
    cost: 2
    per_round: 1
    price: 1000
    description: Turns some of it back the way it came.
  - name: Hungry Palms
    kind: defence
    solitary: true
    blocks: {ki: 60}
    effects: absorb 50%
    per_round: 1
    price: 1100
    description: Drinks a blast, and is no use against a fist.
  - name: Aura Shell
    kind: support
    solitary: true
    effects: shield 15%, cooldown 2 rounds
    cost: 6
    price: 1000
    description: A second skin of ki, for you or a friend.
  - name: Rallying Cry
    kind: support
    solitary: true
    effects: power +20% for 2 rounds
    cost: 5
    per_round: 1
    price: 900
    description: Puts weight behind your blows, or a friend's.
  - name: Knitting Flesh
    kind: support
    effects: passive, regenerate 3%, needs race Namekian
    price: 2000
    description: Wounds close while you watch.
  - name: Ascended Form
    kind: transformation
    effects: power x2, speed x1.5, needs Super Saiyan, needs power 100k
    cost: 10
    upkeep: 5
    price: 20000
    description: What lies beyond the golden hair.
  - name: Borrowed Body
    kind: support
    solitary: true
    effects: "game master: the user and the target change places"
    cost: 20
    per_battle: 1
    description: A beam that carries its user with it.
