"""An agent on fasta2a's defaults that says hello, on a free port."""

# This runs in a Python environment of its own, whose packages mypy does not see.
# mypy: ignore-errors

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from fasta2a import FastA2A, Skill, Worker
from fasta2a.broker import InMemoryBroker
from fasta2a.schema import Artifact, Message, TaskIdParams, TaskSendParams
from fasta2a.storage import InMemoryStorage


class Greeter(Worker[None]):
    async def run_task(self, params: TaskSendParams) -> None:
        artifacts = self.build_artifacts("hello")
        await self.storage.update_task(params["id"], state="completed", new_artifacts=artifacts)

    async def cancel_task(self, params: TaskIdParams) -> None:
        pass

    def build_message_history(self, history: list[Message]) -> list[Message]:
        return history

    def build_artifacts(self, result: str) -> list[Artifact]:
        return [Artifact(artifact_id="answer", parts=[{"text": result}])]


storage: InMemoryStorage[None] = InMemoryStorage()
broker = InMemoryBroker()


@asynccontextmanager
async def lifespan(app: FastA2A) -> AsyncIterator[None]:
    async with app.task_manager, Greeter(broker=broker, storage=storage).run():
        yield


listener = socket.create_server(("127.0.0.1", 0))
url = f"http://127.0.0.1:{listener.getsockname()[1]}"
skill = Skill(
    id="greet",
    name="Greet",
    description="Says hello",
    tags=["greeting"],
    input_modes=["text/plain"],
    output_modes=["text/plain"],
)
app = FastA2A(
    storage=storage,
    broker=broker,
    url=url,
    description="Says hello",
    skills=[skill],
    lifespan=lifespan,
)
print(url, flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])
