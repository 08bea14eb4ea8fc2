"""The buttons under every question that bot.confirm asks."""
