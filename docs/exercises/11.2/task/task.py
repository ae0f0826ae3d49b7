"""An A2A agent that turns a text into capitals."""

import a2a_kit
from a2a import helpers
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.tasks import TaskUpdater


class Shouter(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        """Handles one message, and reports what happens as events."""
        assert context.message
        answer = context.get_user_input().upper()

        # >>> solution
        # The task comes first, so that the caller learns its id.
        task = helpers.new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)

        updater = TaskUpdater(event_queue, task.id, task.context_id)
        await updater.start_work()
        await updater.add_artifact([helpers.new_text_part(answer)])
        await updater.complete()
        # >>> starter todo_python
        # await event_queue.enqueue_event(helpers.new_text_message(answer))
        # <<<

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        """The work is over at once, so there is nothing to stop."""


if __name__ == "__main__":
    a2a_kit.serve("shout", Shouter())
