// Calls the tool greet through an official TypeScript client. It answers the
// tool's question, and prints the progress and the result.
//
//   node mcp-progress.mjs 1.x|2.x|2.x-legacy URL
const [version, url] = process.argv.slice(2);
const info = { name: "interop", version: "1.0.0" };
const capabilities = { elicitation: {} };
const call = { name: "greet", arguments: {} };

/** @returns {Promise<{action: "accept", content: {name: string}}>} */
async function answer() {
  return { action: "accept", content: { name: "Ada" } };
}

/** @param {{progress: number, total?: number}} update */
function onprogress(update) {
  console.log(`progress: ${update.progress} of ${update.total}`);
}

async function callWithV1() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StreamableHTTPClientTransport } = await import(
    "@modelcontextprotocol/sdk/client/streamableHttp.js"
  );
  const { ElicitRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  const client = new Client(info, { capabilities });
  client.setRequestHandler(ElicitRequestSchema, answer);
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  const result = await client.callTool(call, undefined, { onprogress });
  await client.close();
  return result;
}

async function callWithV2() {
  const sdk = await import("@modelcontextprotocol/client");
  const mode = version === "2.x" ? "auto" : "legacy";
  const client = new sdk.Client(info, { capabilities, versionNegotiation: { mode } });
  client.setRequestHandler("elicitation/create", answer);
  await client.connect(new sdk.StreamableHTTPClientTransport(new URL(url)));
  const result = await client.callTool(call, { onprogress });
  await client.close();
  return result;
}

const result = version === "1.x" ? await callWithV1() : await callWithV2();
console.log("result:", JSON.stringify(result.content));
