"""The process: command line, config, Discord client and the referee."""
