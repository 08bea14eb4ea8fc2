# Fighting Foes. A tournament keeps the copy that it started with.

# Each creature is equally likely to be any of these types (1 to 8 of them).
#   strength, health  The lowest and highest at the draw, both included. From the rulebook.
#   emblem, colour    How pictures show the type. The emblems are hat, wing, coil and tusks.
#   names             House names, without digits. When they run out, Agatha is followed by Agatha II.
types:
  - name: witch
    plural: witches
    strength: [60, 80]
    health: [50, 60]
    emblem: hat
    colour: "#c29bff"
    names: [Agatha, Belladonna, Circe, Drusilla, Endor, Fennel, Griselda, Hecate, Isolde, Jinx,
            Kestrel, Lilith, Morgana, Nettle, Ottilie, Prudence, Quince, Rowena, Sybil, Tabitha,
            Ursula, Vesper, Winifred, Xanthe, Yarrow, Zillah, Bryony, Clover, Dorcas, Esme,
            Foxglove, Gretel, Hemlock, Ingrid, Juniper, Maud, Medea, Nimue, Sorrel, Tansy]
  - name: dragon
    plural: dragons
    strength: [80, 90]
    health: [80, 90]
    emblem: wing
    colour: "#ff9447"
    names: [Ashwing, Brimstone, Cinder, Draco, Ember, Fafnir, Goldhoard, Helios, Ignis, Jasper,
            Kiln, Ladon, Magma, Nidhogg, Obsidian, Pyre, Quartz, Ruby, Scorch, Tiamat,
            Umber, Vulcan, Wildfire, Zenith, Blaze, Char, Etna, Flint, Furnace, Garnet,
            Hekla, Inferno, Onyx, Smoulder, Soot, Sulphur, Talon, Tinder, Typhon, Vesuvius]
  - name: snake
    plural: snakes
    strength: [30, 60]
    health: [30, 90]
    emblem: coil
    colour: "#7fdc6a"
    names: [Adder, Boa, Cobra, Diamond, Esses, Fang, Glide, Hiss, Indigo, Jade,
            Krait, Lasso, Mamba, Naga, Ophion, Python, Quicksilver, Rattle, Slink, Taipan,
            Uraeus, Viper, Whiplash, Zigzag, Asp, Bootlace, Copperhead, Coral, Flicker, Garter,
            Loop, Noodle, Racer, Ribbon, Sidewinder, Slither, Spiral, Twist, Venom, Wriggle]
  - name: river troll
    plural: river trolls
    strength: [22, 65]
    health: [60, 92]
    emblem: tusks
    colour: "#5cc4ee"
    names: [Algae, Boulder, Cobble, Dredge, Eddy, Ford, Gravel, Hogweed, Inlet, Jetsam,
            Knuckle, Lurk, Mudge, Newt, Oxbow, Pebble, Quag, Rubble, Silt, Tollgate,
            Undertow, Vole, Weir, Bilge, Bog, Bulrush, Clod, Culvert, Drizzle, Flotsam,
            Grum, Gurgle, Moss, Murk, Puddle, Sedge, Shale, Sludge, Sluice, Wallow]

# The amounts behind powers 1 to 4, as in the original game. Hide and Steal have none.
powers:
  heal: 100         # 1: health gained
  curse: 100        # 2: health that the opponent loses
  surge: [1, 100]   # 3: strength gained
  weaken: [1, 100]  # 4: strength lost
