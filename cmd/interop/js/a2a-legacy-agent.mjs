// The echo agent of a2a-agent.mjs, on a release of the JavaScript SDK that knows only A2A 0.3.
import { randomUUID } from "node:crypto";
import { DefaultRequestHandler, InMemoryTaskStore } from "a2a-legacy/server";
import { agentCardHandler, jsonRpcHandler, UserBuilder } from "a2a-legacy/server/express";
import express from "express";

/** @type {Map<string, string>} The context of each paused task, which cancelTask is not told. */
const paused = new Map();

/** @type {(taskId: string, contextId: string, status: import("a2a-legacy").TaskStatus) => import("a2a-legacy").TaskStatusUpdateEvent} */
const end = (taskId, contextId, status) => ({
  kind: "status-update",
  taskId,
  contextId,
  status,
  final: true,
});

/** @type {import("a2a-legacy/server").AgentExecutor} */
const echo = {
  async execute({ taskId, contextId, task, userMessage }, bus) {
    if (!task) {
      bus.publish({
        kind: "task",
        id: taskId,
        contextId,
        status: { state: "submitted" },
        history: [userMessage],
      });
    }
    const { parts } = userMessage;
    if (parts[0]?.kind === "text" && parts[0].text === "ask") {
      paused.set(taskId, contextId);
      bus.publish(
        end(taskId, contextId, {
          state: "input-required",
          message: {
            kind: "message",
            messageId: randomUUID(),
            role: "agent",
            parts: [{ kind: "text", text: "Echo what?" }],
          },
        }),
      );
    } else {
      bus.publish({
        kind: "artifact-update",
        taskId,
        contextId,
        artifact: { artifactId: randomUUID(), parts },
      });
      bus.publish(end(taskId, contextId, { state: "completed" }));
    }
    bus.finished();
  },
  async cancelTask(taskId, bus) {
    bus.publish(end(taskId, paused.get(taskId) ?? "", { state: "canceled" }));
    bus.finished();
  },
};

const app = express();
const server = app.listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const card = {
    name: "legacy-echo",
    description: "Says it back.",
    version: "1.0.0",
    protocolVersion: "0.3.0",
    url: `http://127.0.0.1:${port}`,
    capabilities: { streaming: true },
    defaultInputModes: ["text"],
    defaultOutputModes: ["text"],
    skills: [{ id: "echo", name: "Echo", description: "Says it back.", tags: ["echo"] }],
  };
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), echo);
  app.use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler }));
  app.use(jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
  console.log(card.url);
});
