// A stock calculator on the official TypeScript SDK: on stdio, or with --http on a free port.
import { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

const inputSchema = z.object({ a: z.number(), b: z.number() });
const outputSchema = z.object({ result: z.number() });

/** @type {Record<string, (a: number, b: number) => number>} */
const operations = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => {
    if (b === 0) throw new Error("cannot divide by zero");
    return a / b;
  },
};

function calculator() {
  const server = new McpServer({ name: "typescript-calculator", version: "1.0.0" });
  for (const [name, operation] of Object.entries(operations)) {
    const description = `${name} a and b`;
    server.registerTool(name, { description, inputSchema, outputSchema }, ({ a, b }) => {
      const result = operation(a, b);
      return { content: [{ type: "text", text: String(result) }], structuredContent: { result } };
    });
  }
  return server;
}

// Each transport is loaded only when used, since start-up time is measured.
if (process.argv.includes("--http")) {
  const { createServer } = await import("node:http");
  const { createMcpHandler } = await import("@modelcontextprotocol/server");
  const node = await import("@modelcontextprotocol/node");
  // The SDK's README puts these two guards in front of a plain node:http server.
  const guards = [node.localhostHostValidation(), node.localhostOriginValidation()];
  const handle = node.toNodeHandler(createMcpHandler(calculator));
  const http = createServer((req, res) => {
    if (guards.every((allows) => allows(req, res))) handle(req, res);
  });
  http.listen(0, "127.0.0.1", () => {
    const { port } = /** @type {import("node:net").AddressInfo} */ (http.address());
    console.log(`http://127.0.0.1:${port}/mcp`);
  });
} else {
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
  serveStdio(calculator);
}
