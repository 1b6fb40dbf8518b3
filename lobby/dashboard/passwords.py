import secrets

# Chosen words, since random syllables would now and then spell something unfit for a class.
_WORDS = """
acorn apple badge beach bread brick cabin candle cloud comet coral daisy eagle fern forest frog
garden glove grape harp island jelly kite lamp lemon magnet mango maple moon nest ocean olive
otter panda pencil piano planet pond rabbit river robot rocket sand snow spoon star stone tiger
train tulip violin window winter zebra
"""


def easy_password() -> str:
    """Such as `otter-piano-comet-47`, which can be read out to a pupil."""
    words = secrets.SystemRandom().sample(_WORDS.split(), 3)
    return f"{'-'.join(words)}-{secrets.randbelow(90) + 10}"
