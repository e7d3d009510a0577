"""The chart on a profile, once several formats have been played."""


async def ratings_leg(ana):
    yield "profile with another chart", ana, await ana.press(await ana.slash("profile"), "rating_chart:", "mercy")
