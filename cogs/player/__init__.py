"""A member's own pages: home, help, profile, goals and account."""
