// A stock echo agent on the official JavaScript SDK, on a free port.
//
// It asks back when told "ask". JSON-RPC is at the root. With --rest the card offers only REST,
// and with --legacy only A2A 0.3.
import { randomUUID } from "node:crypto";
import { AgentCard, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import {
  agentCardHandler,
  jsonRpcHandler,
  restHandler,
  UserBuilder,
} from "@a2a-js/sdk/server/express";
import express from "express";

const rest = process.argv.includes("--rest");
const legacyCompat = { enabled: process.argv.includes("--legacy") };

/** @type {Map<string, string>} The context of each paused task, which cancelTask is not told. */
const paused = new Map();

/** @type {(taskId: string, contextId: string | undefined, status: object) => import("@a2a-js/sdk/server").AgentExecutionEvent} */
const update = (taskId, contextId, status) =>
  AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status }));

/** @type {import("@a2a-js/sdk/server").AgentExecutor} */
const echo = {
  async execute({ taskId, contextId, task, userMessage }, bus) {
    const submitted = Task.fromJSON({
      id: taskId,
      contextId,
      status: { state: "TASK_STATE_SUBMITTED" },
    });
    bus.publish(AgentEvent.task({ ...submitted, history: task?.history ?? [userMessage] }));
    const text = userMessage.parts[0]?.content?.value;
    if (text === "ask") {
      const message = {
        messageId: randomUUID(),
        role: "ROLE_AGENT",
        parts: [{ text: "Echo what?" }],
      };
      paused.set(taskId, contextId);
      bus.publish(update(taskId, contextId, { state: "TASK_STATE_INPUT_REQUIRED", message }));
    } else {
      const artifact = { artifactId: randomUUID(), parts: [{ text }] };
      bus.publish(
        AgentEvent.artifactUpdate(
          TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact }),
        ),
      );
      bus.publish(update(taskId, contextId, { state: "TASK_STATE_COMPLETED" }));
    }
    bus.finished();
  },
  async cancelTask(taskId, bus) {
    bus.publish(update(taskId, paused.get(taskId), { state: "TASK_STATE_CANCELED" }));
    bus.finished();
  },
};

const app = express();
const server = app.listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const url = `http://127.0.0.1:${port}`;
  const card = AgentCard.fromJSON({
    name: "javascript-echo",
    description: "Says it back.",
    version: "1.0.0",
    supportedInterfaces: [
      {
        url,
        protocolBinding: rest ? "HTTP+JSON" : "JSONRPC",
        protocolVersion: legacyCompat.enabled ? "0.3" : "1.0",
      },
    ],
    capabilities: { streaming: true },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [
      {
        id: "echo",
        name: "Echo",
        description: "Says it back.",
        tags: ["echo"],
        examples: ["hello"],
      },
    ],
  });
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), echo);
  app.use(
    "/.well-known/agent-card.json",
    agentCardHandler({ agentCardProvider: requestHandler, legacyCompat }),
  );
  app.use(
    (rest ? restHandler : jsonRpcHandler)({
      requestHandler,
      userBuilder: UserBuilder.noAuthentication,
      legacyCompat,
    }),
  );
  console.log(url);
});
