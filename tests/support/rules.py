"""Ways through the rules editor by touch."""

from engine.content.rules.keys import PARAMETERS, parse_value, resolve_key, with_values


async def turn(member, shown, prefix):
    """Whether there was a next page."""
    onward = [each for each in shown.controls(prefix) if each.get("emoji", {}).get("name") == "▶️"]
    return bool(onward and await member.press(shown, onward[0]["custom_id"]))


async def open_rule(member, key, **format):
    shown = await member.press(await member.slash("rules", **format), "rule_part:", PARAMETERS[key].section or "battle")
    while key not in [each["value"] for each in shown.control("rule:")["options"]]:
        assert await turn(member, shown, "rule_part:")
    return await member.press(shown, "rule:", key)


async def manage(member, **format):
    return await member.press(await member.slash("rules", **format), "rules_manage:")


def changed(rules, changes, pack):
    """The rules with these typed keys and values, or a RuleError."""
    values = {}
    for typed, raw in changes.items():
        parameter = resolve_key(typed, values.get("ruleset", rules.ruleset))
        values[parameter.key] = parse_value(parameter, raw, pack)
    return with_values(rules, values, pack)
