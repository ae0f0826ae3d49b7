"""An A2A agent that takes orders, and asks the caller how many."""

import a2a_kit
from a2a import helpers
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.tasks import TaskUpdater


async def deliver(updater: TaskUpdater, count: str, dish: str) -> None:
    await updater.add_artifact([helpers.new_text_part(f"{count} x {dish}")])
    await updater.complete()


class Waiter(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        """Runs once for each message.

        So it runs twice for a task that asks a question: once for the order, and
        once for the answer.
        """
        # >>> solution
        if context.current_task is None:
            updater = await a2a_kit.start_task(context, event_queue)
            await updater.requires_input(a2a_kit.say(updater, "How many?"))
            return
        dish = helpers.get_message_text(context.current_task.history[0])
        updater = a2a_kit.updater_for(context, event_queue)
        await deliver(updater, context.get_user_input(), dish)
        # >>> starter todo
        # updater = await a2a_kit.start_task(context, event_queue)
        # await deliver(updater, "1", context.get_user_input())
        # <<<

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        await a2a_kit.updater_for(context, event_queue).cancel()


if __name__ == "__main__":
    a2a_kit.serve("order", Waiter())
