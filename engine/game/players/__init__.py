"""A member's account, from sign-up to deletion."""
