// Judges changed replies for the differential test of "protocols check".
//
// Each line of stdin is a case: the replies of a server, and the method whose reply was changed.
// Each line of stdout says whether an official TypeScript client refuses that reply and, for MCP,
// whether the spec allows it. The clients are real; only their fetch function is replaced.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInNewContext } from "node:vm";
import { GetTaskRequest, ListTasksRequest, SendMessageRequest } from "@a2a-js/sdk";
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
} from "@a2a-js/sdk/client";
import * as mcp2 from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";

/** @typedef {{protocol: string, revision: string, method: string, replies: Record<string, any>}} Case */

const modern = "2026-07-28";
const origin = "https://peer.example";
const info = { name: "judge", version: "1.0.0" };

/** @type {(c: Case) => typeof fetch} */
const fetchFrom = (c) => async (url, init) => {
  if (String(url).includes("agent-card.json")) return Response.json(c.replies.card);
  if (init?.method !== "POST") return new Response(null, { status: 405 });
  const request = JSON.parse(String(init.body));
  if (request.id === undefined) return new Response(null, { status: 202 });
  const isMissing = JSON.stringify(request.params ?? {}).includes('"missing"');
  const reply = c.replies[isMissing ? "error" : request.method];
  /** @type {(message: unknown) => string} */
  const encode = (message) => JSON.stringify(message).replace('"$ID"', JSON.stringify(request.id));
  if (!Array.isArray(reply)) {
    return new Response(encode(reply), { headers: { "Content-Type": "application/json" } });
  }
  const events = reply.map((event) => `data: ${encode(event)}\n\n`).join("");
  return new Response(events, { headers: { "Content-Type": "text/event-stream" } });
};

/** The server's own error must reach the caller. @param {Promise<unknown>} call */
async function expectError(call) {
  const outcome = await call.then(() => "", String);
  if (!outcome.includes("there is none")) throw new Error(`not the server's error: ${outcome}`);
}

/** @type {(c: Case, client: any, transport: unknown) => Promise<void>} */
async function useMCP(c, client, transport) {
  const weather = { name: "weather", arguments: { city: "Paris" } };
  /** @type {Record<string, () => Promise<unknown>>} */
  const calls = {
    ping: () => client.ping(),
    "tools/list": () => client.listTools(),
    "tools/call": () => client.listTools().then(() => client.callTool(weather)),
    "resources/list": () => client.listResources(),
    "resources/templates/list": () => client.listResourceTemplates({ cursor: "first" }),
    "resources/read": () => client.readResource({ uri: "notes://today" }),
    "prompts/list": () => client.listPrompts(),
    "prompts/get": () => client.getPrompt({ name: "plan", arguments: { day: "1" } }),
    error: () => expectError(client.callTool({ name: "missing" })),
  };
  // A client that drops a reply would wait for another. Nothing here does real I/O, so once the
  // event loop has turned many times, no answer will come.
  let isDone = false;
  const dropped = async () => {
    for (let turn = 0; turn < 1000 && !isDone; turn++) await new Promise(setImmediate);
    throw new Error("the reply was dropped");
  };
  try {
    await Promise.race([client.connect(transport).then(() => calls[c.method]?.()), dropped()]);
  } finally {
    isDone = true;
    await client.close();
  }
}

/** @param {Case} c */
async function useA2A(c) {
  const options = { fetchImpl: fetchFrom(c), legacyCompat: { enabled: c.revision === "0.3" } };
  const client = await new ClientFactory({
    transports: [new JsonRpcTransportFactory(options)],
    cardResolver: new DefaultAgentCardResolver(options),
  }).createFromUrl(origin);
  const request = SendMessageRequest.fromJSON({
    message: { messageId: "m0", role: "ROLE_USER", parts: [{ text: "hi" }] },
  });
  if (c.method === "error") {
    await expectError(client.getTask(GetTaskRequest.fromJSON({ id: "missing" })));
  } else if (c.method === "ListTasks") {
    await client.listTasks(ListTasksRequest.fromJSON({}));
  } else if (Array.isArray(c.replies[c.method])) {
    for await (const _ of client.sendMessageStream(request)) {
      // Reading each event is the test.
    }
  } else {
    await client.sendMessage(request);
  }
}

/** @param {Case} c */
async function useClients(c) {
  if (c.protocol === "a2a") return useA2A(c);
  const url = new URL(`${origin}/mcp`);
  const options = { fetch: fetchFrom(c) };
  const mode = c.revision === modern ? "auto" : "legacy";
  const client = new mcp2.Client(info, { versionNegotiation: { mode } });
  await useMCP(c, client, new mcp2.StreamableHTTPClientTransport(url, options));
  if (c.revision === modern) return;
  await useMCP(c, new Client(info), new StreamableHTTPClientTransport(url, options));
}

/** Returns the official JSON Schemas of MCP by revision. The conformance suite has them built in. */
function officialSchemas() {
  const bundle = new URL("../node_modules/conformance-modern/dist/index.js", import.meta.url);
  const source = readFileSync(bundle, "utf8");
  const start = source.search(/\w+=\{\$schema:`[^`]+`,definitions:\{Annotations/);
  const end = source.indexOf(";const ", source.lastIndexOf("$defs:{Annotations"));
  /** @type {Record<string, object>} */
  const variables = {};
  runInNewContext(source.slice(start, end), variables);
  const revisions = ["2025-03-26", "2025-06-18", "2025-11-25", modern];
  return Object.values(variables).map((schema, i) => {
    const options = { strict: false, validateFormats: false };
    const isDraft = "definitions" in schema;
    const ajv = isDraft ? new Ajv(options) : new Ajv2020(options);
    ajv.addSchema(JSON.parse(JSON.stringify(schema)), "mcp");
    return { revision: revisions[i], ajv, prefix: isDraft ? "mcp#/definitions/" : "mcp#/$defs/" };
  });
}

const schemas = officialSchemas();
const toolSchemas = new Ajv2020({ strict: false });

/** @type {Record<string, string>} */
const resultTypes = {
  initialize: "InitializeResult",
  "server/discover": "DiscoverResult",
  ping: "EmptyResult",
  "tools/list": "ListToolsResult",
  "tools/call": "CallToolResult",
  "resources/list": "ListResourcesResult",
  "resources/templates/list": "ListResourceTemplatesResult",
  "resources/read": "ReadResourceResult",
  "prompts/list": "ListPromptsResult",
  "prompts/get": "GetPromptResult",
};

/** Applies the official schema, and the MUSTs that the spec has only in prose. @param {Case} c */
function specAllows(c) {
  const official = schemas.find((s) => s.revision === c.revision);
  if (!official) throw new Error(`no schema for ${c.revision}`);
  const { ajv, prefix } = official;
  const reply = c.replies[c.method];
  if (reply.jsonrpc !== "2.0" || reply.id !== "$ID") return false;
  if (c.method === "error") return ajv.validate(`${prefix}JSONRPCMessage`, reply);
  if (!ajv.validate(prefix + resultTypes[c.method], reply.result)) return false;

  const declared = reply.result.capabilities;
  if (declared) return Boolean(declared.tools && declared.resources && declared.prompts);
  if (!c.method.startsWith("tools/")) return true;

  const [tool] = c.replies["tools/list"].result.tools;
  const { structuredContent } = c.replies["tools/call"].result;
  try {
    toolSchemas.compile(tool.inputSchema); // It throws on an invalid schema or a dead $ref.
    if (c.revision === "2025-03-26" || tool.outputSchema === undefined) return true;
    const matchesOutputSchema = toolSchemas.compile(tool.outputSchema);
    return structuredContent !== undefined && matchesOutputSchema(structuredContent);
  } catch {
    return false;
  }
}

console.warn = () => {};
for await (const line of createInterface({ input: process.stdin })) {
  /** @type {Case} */
  const c = JSON.parse(line);
  const refusal = await useClients(c).then(() => "", String);
  const allowed = c.protocol === "mcp" ? specAllows(c) : undefined;
  console.log(JSON.stringify({ refusal: refusal.slice(0, 200), allowed }));
}
