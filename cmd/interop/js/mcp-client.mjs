// Uses a calculator through an official TypeScript client, and prints what it got.
//
//   node mcp-client.mjs 1.x|2.x|2.x-legacy URL|COMMAND…
const [version, target, ...args] = process.argv.slice(2);
const info = { name: "interop", version: "1.0.0" };

async function connectV1() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { SSEClientTransport } = await import("@modelcontextprotocol/sdk/client/sse.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const { StreamableHTTPClientTransport } = await import(
    "@modelcontextprotocol/sdk/client/streamableHttp.js"
  );
  const client = new Client(info);
  await client.connect(
    pick(StdioClientTransport, StreamableHTTPClientTransport, SSEClientTransport),
  );
  return client;
}

async function connectV2() {
  const sdk = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const mode = version === "2.x" ? "auto" : "legacy";
  const client = new sdk.Client(info, { versionNegotiation: { mode } });
  await client.connect(
    pick(StdioClientTransport, sdk.StreamableHTTPClientTransport, sdk.SSEClientTransport),
  );
  console.log("revision:", client.getNegotiatedProtocolVersion());
  return client;
}

/**
 * @template A, B, C
 * @param {new (server: {command: string, args: string[]}) => A} Stdio
 * @param {new (url: URL) => B} Streamable
 * @param {new (url: URL) => C} SSE
 */
function pick(Stdio, Streamable, SSE) {
  if (!target.startsWith("http://")) return new Stdio({ command: target, args });
  return target.endsWith("/sse") ? new SSE(new URL(target)) : new Streamable(new URL(target));
}

const client = version === "1.x" ? await connectV1() : await connectV2();

// Having listed the tools, the client holds each result to its output schema.
const { tools } = await client.listTools();
console.log("tools:", tools.map((tool) => tool.name).join(" "));
const sum = await client.callTool({ name: "add", arguments: { a: 123, b: 456 } });
console.log("sum:", JSON.stringify(sum.structuredContent));
const failure = await client.callTool({ name: "divide", arguments: { a: 1, b: 0 } });
console.log("error:", failure.isError);

const { resources } = await client.listResources();
const { contents } = await client.readResource({ uri: resources[0].uri });
console.log("resource:", contents[0].mimeType);
const { messages } = await client.getPrompt({ name: "solve", arguments: { problem: "1 + 1" } });
console.log("prompt:", messages[0].role);
await client.close();
