"""Imported once by the process that bots are forked from. It holds no database, socket or thread."""

import gc

from config.catalogue import catalogue, languages
from engine.content.pack.files import load_pack
from tests.support.standin.kills import forked_bot, lane  # noqa: F401

load_pack(None)
for language in languages():
    catalogue(language)
gc.freeze()
