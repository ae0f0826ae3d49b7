"""An A2A agent whose work is done by an MCP tool."""

import a2a_kit
import mcp_kit
from a2a import helpers
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue


class Translator(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        updater = await a2a_kit.start_task(context, event_queue)
        arguments = {"text": context.get_user_input()}

        # >>> solution
        try:
            result = await mcp_kit.call("translate", arguments)
        except mcp_kit.NoResult as error:
            await updater.failed(a2a_kit.say(updater, str(error)))
            return
        if result.is_error:
            await updater.failed(a2a_kit.say(updater, mcp_kit.text(result)))
            return
        await updater.add_artifact([helpers.new_text_part(mcp_kit.text(result))])
        await updater.complete()
        # >>> starter todo
        # result = await mcp_kit.call("translate", arguments)
        # await updater.failed(a2a_kit.say(updater, "I do not know what to do with the result"))
        # <<<

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        await a2a_kit.updater_for(context, event_queue).cancel()


if __name__ == "__main__":
    a2a_kit.serve("translate", Translator())
