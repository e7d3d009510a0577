"""How admins put a wrong right. Each is planned, shown, and planned again in the transaction that does it."""
