"""An agent that joins a hub, and answers only its friend."""

import asyncio
import os

import hub_kit


def shout(text: str) -> str:
    """The skill: returns the text in capitals."""
    return text.upper()


async def work(url: str, identity: hub_kit.Identity, friend: str) -> None:
    """Joins the hub at url, offers the skill "shout", and stays."""

    # >>> solution
    def handler(caller: str, text: str) -> str:
        # The signature proves who the caller is. Whether to answer is up to us.
        if caller != friend:
            raise hub_kit.Refused("only my friend may ask")
        return shout(text)

    await hub_kit.join(url, identity, {"shout": handler})
    # >>> starter todo
    # await hub_kit.join(url, identity, {})
    # <<<


if __name__ == "__main__":
    identity = hub_kit.load_identity(os.environ["IDENTITY"])
    asyncio.run(work(os.environ["HUB_URL"], identity, os.environ["FRIEND"]))
