"""Work that the thousand bots of the tests share, or are spared."""

import copy
import json
import os
import signal
import sys
from types import NoneType, SimpleNamespace

from discord import app_commands
from simcord import components, gateway, results
from simcord.backend import serializers
from simcord.http import router
from sqlalchemy import Engine, event

from config.catalogue import catalogue, languages


def keep_bytecode():
    """Containers often turn it off, and then each process that a test starts compiles the whole source."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


def copy_payloads_as_trees():
    """simcord copies each payload several times, and `deepcopy` spends most of that looking for cycles."""
    results.deepcopy = components.deepcopy = serializers.deepcopy = _copy_tree
    router.copy = gateway.copy = SimpleNamespace(deepcopy=_copy_tree)


def _copy_tree(value):
    if (kind := type(value)) is dict:
        return {key: _copy_tree(each) for key, each in value.items()}
    if kind is list:
        return [_copy_tree(each) for each in value]
    return value if kind in (str, int, bool, NoneType) else copy.deepcopy(value)


def keep_interrupts_from_asyncio():
    """`Runner.run` replaces the default handler, and in putting it back spells out its result: a whole game."""
    signal.signal(signal.SIGINT, lambda *arguments: signal.default_int_handler(*arguments))


class _Statements(dict):
    """SQLAlchemy's keys begin with the dialect, and each engine has an instance of its own."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


def share_compiled_statements():
    statements = _Statements()
    event.listen(Engine, "engine_connect", lambda connection: connection.execution_options(compiled_cache=statements))


def share_translated_commands():
    """A command is translated again whenever it, or a catalogue, differs from the last time."""
    known = {}

    def remembering(translate):
        async def remembered(command, tree, translator):
            if command.parent:
                return await translate(command, tree, translator)
            sources = (command.to_dict(tree), type(translator), [catalogue(each) for each in languages()])
            if command.name not in known or known[command.name][0] != sources:
                known[command.name] = sources, json.dumps(await translate(command, tree, translator))
            return json.loads(known[command.name][1])

        return remembered

    for kind in (app_commands.Command, app_commands.Group):
        kind.get_translated_payload = remembering(kind.get_translated_payload)


class IdleWorker:
    """Answers every film with one pixel."""

    PIXEL = bytes.fromhex("47494638396101000100800000000000ffffff2c00000000010001000002024401003b")

    def run(self, function, argument):
        return self.PIXEL

    def rest(self):
        pass

    stop = rest
