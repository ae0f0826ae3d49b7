"""Sends one question to every agent that has the skill for it."""

import asyncio
import os

import httpx
from a2a.client import A2ACardResolver, ClientConfig, create_client
from a2a.helpers import get_message_text, new_text_message
from a2a.types import AgentCard, Role, SendMessageRequest

web = httpx.AsyncClient(timeout=60)


async def ask(card: AgentCard, question: str) -> str:
    """Sends the question to one agent, and returns its answer."""
    client = await create_client(card, ClientConfig(httpx_client=web))
    request = SendMessageRequest(message=new_text_message(question, role=Role.ROLE_USER))
    events = [event async for event in client.send_message(request)]
    return get_message_text(events[-1].message)


async def main(skill: str, question: str) -> None:
    cards = []
    for url in os.environ["AGENTS"].split():
        cards.append(await A2ACardResolver(web, url).get_agent_card())

    # >>> solution
    calls = []
    for card in cards:
        if any(offered.id == skill for offered in card.skills):
            calls.append(ask(card, question))
    for answer in await asyncio.gather(*calls):
        print(answer)
    # >>> starter todo
    # for card in cards:
    #     print(await ask(card, question))
    # <<<


if __name__ == "__main__":
    skill, question = input().split()
    asyncio.run(main(skill, question))
