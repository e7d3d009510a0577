"""Work that a bot does once in its life, shared between the thousand bots that the tests start."""

import json
import os
import signal
import sys

from discord import app_commands
from sqlalchemy import Engine, event

from config.catalogue import catalogue, languages


def keep_bytecode():
    """Containers often turn it off, and then each process that a test starts compiles the whole source."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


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
