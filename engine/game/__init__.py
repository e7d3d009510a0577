"""The use cases. Each public coroutine that takes a `Game` owns one transaction."""
