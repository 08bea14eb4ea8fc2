# Copy this file to config.yaml and change what you need. Every key may be left out.
# Relative paths start from the folder that the config file is in.

# The bot's token, from the Bot page of Discord's developer portal. The DISCORD_TOKEN
# environment variable wins over this key. Anyone who has the token controls your bot.
token:

# The SQLite file that holds every match and character. It is created on first start.
database: battleboard.db

# true gives each match its own public thread. false keeps matches in the channel where they
# began. A server's moderators can choose for themselves with /mod settings.
threads: true

# The games to offer, such as [blob, ki]. Left empty, it is all of them. A game that is left out
# has no commands. Its stored matches are kept, and their clocks wait until it is back.
games:

# true lets Ki players type posts on the board without mentioning the bot. Turn on
# "Message Content Intent" on the portal's Bot page first, or Discord refuses to connect.
message_content: false

# Your own standard rules, by game: blob, ki, brawl, zomblobs, foes or freeform. Start from a
# copy of the game's file in data/content. Running matches keep the numbers that they started with.
content:
#  ki: my-ki.yaml

# How many unfinished matches one member may be in, over all servers.
open_matches_per_member: 25

# How many commands and clicks one member may send in a minute.
commands_per_minute: 300

# The running bot backs its database up this often. 0 turns that off.
backup_hours: 24

# How many of those backups to keep. Each is as large as the database.
backups_kept: 7

# Where they go. Left empty, it is backups/ beside the database. Another disk is safer, such as
# /mnt/spare/battleboard. The bot's user must be able to write there.
backup_folder:
