"""A raid: formation against one boss that announces its moves. The boss's `Side.kit` makes a battle one."""
