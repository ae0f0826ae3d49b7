"""A stock FastANP agent, with one linked and one embedded interface. Prints its ad.json URL."""

import socket
from typing import Any

import uvicorn
from anp.fastanp import FastANP
from fastapi import FastAPI
from pydantic import BaseModel


class Parcel(BaseModel):
    grams: int


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    origin = f"http://localhost:{listener.getsockname()[1]}"
    app = FastAPI()
    agent = FastANP(
        app=app,
        name="Shipping",
        description="Ships parcels",
        did="did:wba:shipping.example",
        agent_domain=origin,
        enable_auth_middleware=False,
    )

    def ship(zip_code: str, parcel: Parcel) -> dict[str, Any]:
        """Ship a parcel."""
        return {"zip_code": zip_code, "grams": parcel.grams}

    def count(word: str) -> int:
        """Count the letters of a word."""
        return len(word)

    agent.interface("/info/ship.json")(ship)
    agent.interface("/info/count.json")(count)

    @app.get("/ad.json")
    def description() -> dict[str, Any]:
        interfaces = [agent.interfaces[ship].link_summary, agent.interfaces[count].content]
        return {**agent.get_common_header(), "interfaces": interfaces}

    print(f"{origin}/ad.json", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
