"""What the cogs share: text, screens, routing and live frames."""
