"""A stand-in for Discord's gateway and HTTP API on 127.0.0.1, for driving a real bot process.

It keeps messages, enforces the 3 s deadline, the payload limits and which token reaches which message, and can add lag
and server errors.
Its edit rate limits are commonly observed figures; Discord publishes none.
"""
