// Uses a math agent through a release of the JavaScript SDK that knows only A2A 0.3, and prints
// what it got.
//
//   node a2a-legacy-client.mjs URL TOKEN
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { ClientFactory } from "a2a-legacy/client";
import express from "express";

/** @typedef {import("a2a-legacy").Task} Task */

const [url = "", token] = process.argv.slice(2);
const options = { serviceParameters: { Authorization: `Bearer ${token}` } };

const client = await new ClientFactory().createFromUrl(url);
const card = await client.getAgentCard();
console.log("card:", card.name, card.securitySchemes?.bearer?.type);

/** @type {(text: string, taskId?: string) => import("a2a-legacy").MessageSendParams} */
const say = (text, taskId) => ({
  message: {
    kind: "message",
    messageId: randomUUID(),
    role: "user",
    parts: [{ kind: "text", text }],
    taskId,
  },
});

/** @type {(text: string, taskId?: string) => Promise<Task>} */
const send = async (text, taskId) =>
  /** @type {Task} */ (await client.sendMessage(say(text, taskId), options));

/** @type {(parts?: import("a2a-legacy").Part[]) => string} */
const text = (parts) => (parts?.[0]?.kind === "text" ? parts[0].text : "");

/** @type {(task: Task) => string} */
const outcome = (task) => `${task.status.state} ${text(task.artifacts?.[0]?.parts)}`;

console.log("sum:", outcome(await send("9007199254740992+1")));
for await (const event of client.sendMessageStream(say("(123 + 456) * 2"), options)) {
  if (event.kind === "status-update") console.log("step:", text(event.status.message?.parts));
}

const { id } = await send("12 /");
console.log("paused:", outcome(await client.getTask({ id }, options)));
const webhook = express()
  .use(express.json(), (request, response) => {
    console.log("pushed:", request.get("X-A2A-Notification-Token"), outcome(request.body));
    response.end();
    if (request.body.status.state === "completed") webhook.close();
  })
  .listen(0, "127.0.0.1");
await once(webhook, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (webhook.address());
const pushNotificationConfig = { url: `http://127.0.0.1:${port}`, token: "mine" };
await client.setTaskPushNotificationConfig({ taskId: id, pushNotificationConfig }, options);
console.log("resumed:", outcome(await send("4", id)));

const doomed = await send("12 /");
for await (const event of client.resubscribeTask({ id: doomed.id }, options)) {
  if (event.kind === "task") await client.cancelTask({ id: doomed.id }, options);
  if (event.kind === "status-update") console.log("watched:", event.status.state);
}

await client.getTask({ id: "none" }, options).catch((error) => console.log("missing:", error.name));
