// A static host on loopback, as plain as any that a site owner might use.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const DIST = process.env.WINDFALL_DIST ?? fileURLToPath(new URL("../../dist", import.meta.url));

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webmanifest": "application/manifest+json",
};

/**
 * Serves `folder` under `base`, gzipped. `site.pages` maps a path to text, or to null for a 404;
 * `site.headers(path)` adds headers; `site.sent` has the bytes sent for each path.
 */
export async function serveDirectory(folder = DIST, { base = "/", pages = {}, headers = () => ({}) } = {}) {
  const site = { folder, pages, headers, sent: new Map() };
  const packed = new Map();
  const read = (path) => {
    if (path in site.pages) return site.pages[path] === null ? null : gzipSync(site.pages[path]);
    const file = join(site.folder, normalize(`/${path.slice(base.length)}`));
    try {
      if (!packed.has(file)) packed.set(file, gzipSync(readFileSync(file), { level: 9 }));
      return path.startsWith(base) ? packed.get(file) : null;
    } catch {
      return null;
    }
  };
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    const body = read(path);
    const common = { "access-control-allow-origin": "*" };
    if (!body) return response.writeHead(404, common).end();
    site.sent.set(path, body.length);
    const type = { "content-type": TYPES[extname(path)] ?? "application/octet-stream", "content-encoding": "gzip" };
    response.writeHead(200, { ...common, ...type, ...site.headers(path) }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site.origin = `http://127.0.0.1:${server.address().port}`;
  site.url = site.origin + base;
  site.close = () => {
    server.closeAllConnections();
    server.close();
  };
  return site;
}
