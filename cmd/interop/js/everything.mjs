// Runs the reference server "everything" over HTTP on a free local port, and prints its URL.
// By itself it listens on every interface, at a fixed port.
//
//   node everything.mjs streamableHttp|sse
import { Server } from "node:http";

const path = process.argv[2] === "sse" ? "/sse" : "/mcp";
const listen = Server.prototype.listen;
Server.prototype.listen = function () {
  this.once("listening", () => {
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.address());
    console.log(`http://127.0.0.1:${port}${path}`);
  });
  return Reflect.apply(listen, this, [0, "127.0.0.1"]);
};

const main = import.meta.resolve("@modelcontextprotocol/server-everything/dist/index.js");
await import(main);
