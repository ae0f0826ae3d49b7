// Uses a math agent through the official JavaScript client, and prints what it got.
//
//   node a2a-client.mjs URL JSONRPC|HTTP+JSON 1.0|0.3 TOKEN
import { randomUUID } from "node:crypto";
import {
  CancelTaskRequest,
  GetTaskRequest,
  ListTaskPushNotificationConfigsRequest,
  SendMessageRequest,
  SubscribeToTaskRequest,
  TaskPushNotificationConfig,
  TaskState,
} from "@a2a-js/sdk";
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "@a2a-js/sdk/client";

const [url = "", binding, version, token] = process.argv.slice(2);
const options = { serviceParameters: { Authorization: `Bearer ${token}` } };
const legacyCompat = { enabled: version === "0.3" };

const card = await new DefaultAgentCardResolver().resolve(url);
console.log("card:", card.name, card.securitySchemes.bearer?.scheme?.$case);
card.supportedInterfaces = card.supportedInterfaces.filter(
  (i) => i.protocolBinding === binding && i.protocolVersion === version,
);
const transports = [new JsonRpcTransportFactory({ legacyCompat }), new RestTransportFactory()];
const client = await new ClientFactory({ transports }).createFromAgentCard(card);
console.log("version:", client.protocolVersion);

/** @type {(text: string, taskId?: string) => SendMessageRequest} */
const say = (text, taskId) =>
  SendMessageRequest.fromJSON({
    message: { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }], taskId },
  });

/** @type {(request: SendMessageRequest) => Promise<import("@a2a-js/sdk").Task>} */
const send = async (request) =>
  /** @type {import("@a2a-js/sdk").Task} */ (await client.sendMessage(request, options));

/** @type {(task: import("@a2a-js/sdk").Task) => string} */
const outcome = (task) =>
  `${TaskState[task.status?.state ?? 0]} ${task.artifacts[0]?.parts[0]?.content?.value ?? ""}`;

console.log("sum:", outcome(await send(say("9007199254740992+1"))));
for await (const { payload } of client.sendMessageStream(say("(123 + 456) * 2"), options)) {
  if (payload?.$case === "statusUpdate")
    console.log("step:", payload.value.status?.message?.parts[0]?.content?.value);
}

const { id } = await send(say("12 /"));
console.log("paused:", outcome(await client.getTask(GetTaskRequest.fromJSON({ id }), options)));
console.log("resumed:", outcome(await send(say("4", id))));

const toCancel = await send(say("12 /"));
// The task is paused, and the webhook is deleted before anything is posted to it.
const webhook = TaskPushNotificationConfig.fromJSON({ taskId: toCancel.id, id: "hook", url });
await client.createTaskPushNotificationConfig(webhook, options);
const listing = ListTaskPushNotificationConfigsRequest.fromJSON({ taskId: toCancel.id });
const before = await client.listTaskPushNotificationConfig(listing, options);
await client.deleteTaskPushNotificationConfig(webhook, options);
const after = await client.listTaskPushNotificationConfig(listing, options);
console.log(`webhooks: ${before.configs.length}, then ${after.configs.length}`);

for await (const { payload } of client.resubscribeTask(
  SubscribeToTaskRequest.fromJSON({ id: toCancel.id }),
  options,
)) {
  if (payload?.$case === "task")
    await client.cancelTask(CancelTaskRequest.fromJSON({ id: toCancel.id }), options);
  if (payload?.$case === "statusUpdate")
    console.log("watched:", TaskState[payload.value.status?.state ?? 0]);
}

await client
  .resubscribeTask(SubscribeToTaskRequest.fromJSON({ id: "none" }), options)
  .next()
  .catch((error) => console.log("missing:", error.message));
