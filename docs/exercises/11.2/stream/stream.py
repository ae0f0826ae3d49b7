"""An A2A agent that downloads pages, and reports its progress.

It fetches any URL that its caller sends, so do not open it to the network.
"""

import a2a_kit
import httpx
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.types import TaskState

web = httpx.AsyncClient(timeout=60)


class Downloader(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        updater = await a2a_kit.start_task(context, event_queue)
        for url in context.get_user_input().split():
            # >>> solution
            # To cancel the task, the SDK raises CancelledError at an await.
            response = await web.get(url)
            progress = a2a_kit.say(updater, response.text)
            await updater.update_status(TaskState.TASK_STATE_WORKING, progress)
            # >>> starter todo
            # response = httpx.get(url, timeout=60)
            # <<<
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        """The SDK calls this for CancelTask, and then cancels execute."""
        await a2a_kit.updater_for(context, event_queue).cancel()


if __name__ == "__main__":
    a2a_kit.serve("download", Downloader())
