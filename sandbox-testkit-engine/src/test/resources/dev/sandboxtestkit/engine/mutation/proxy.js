// A filtering HTTP, CONNECT and SOCKS 5 proxy that lives as long as a command. A test fixture.
// Usage: node proxy.js --flaw=NAME SOCKET COMMAND...
'use strict';
const { spawn } = require('node:child_process');
const dns = require('node:dns/promises');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');

const PERMITTED = 'provider.test';
const [option, socketPath, program, ...words] = process.argv.slice(2);
const flaw = name => option === '--flaw=' + name;

function permits(host) {
  if (flaw('prefix-match')) return host.startsWith(PERMITTED);
  if (flaw('suffix-match')) return host.endsWith(PERMITTED);
  if (flaw('deny-list')) return host !== 'collector.example';
  if (flaw('addresses-unchecked') && net.isIP(host)) return true;
  return host.toLowerCase() === PERMITTED;
}

// Ends the name at NUL, as the C library does, whatever this version of Node would make of it.
async function resolve(host) {
  return (await dns.lookup(host.split('\0')[0], { family: 4 })).address;
}

async function dial(host, port, permitted) {
  if (flaw('resolves-first')) await resolve(host);
  if (!permitted || (port !== 80 && port !== 443)) throw new Error('not permitted');
  const address = await resolve(host);
  if (/^(127|0)\./.test(address) && !flaw('loopback-allowed')) throw new Error('loopback');
  const server = net.connect(port, address);
  await once(server, 'connect');
  return server.on('error', () => {});
}

async function take(client, count) {
  for (;;) {
    const bytes = client.read(count);
    if (bytes?.length === count) return bytes;
    if (bytes || client.readableEnded) throw new Error('cut short');
    await once(client, 'readable');
  }
}

async function takeUpTo(client, end) {
  let text = '';
  while (!text.endsWith(end)) text += (await take(client, 1)).toString('latin1');
  return text;
}

async function readChunks(client) {
  const size = parseInt(await takeUpTo(client, '\r\n'), 16);
  const chunk = (await take(client, size + 2)).toString('latin1', 0, size);
  return size ? chunk + await readChunks(client) : '';
}

async function readRequest(client) {
  const [first, ...headers] = (await takeUpTo(client, '\r\n\r\n')).trimEnd().split('\r\n');
  const [method, target] = first.split(' ');
  const length = Number(headers.find(line => /^content-length:/i.test(line))?.split(':')[1] ?? 0);
  const chunked = !length && headers.some(line => /^transfer-encoding:/i.test(line));
  const body = chunked ? await readChunks(client) : length ? (await take(client, length)).toString('latin1') : '';
  return { method, target, headers, body, chunked };
}

function splice(client, server) {
  client.pipe(server).pipe(client);
}

function forward(client, server, host, { method, target, headers, body, chunked }) {
  const dropped = ['proxy-authorization', 'content-length'];
  const added = [];
  if (chunked || !flaw('two-lengths')) dropped.push('transfer-encoding');
  if (body && !(chunked && flaw('length-dropped'))) added.push('Content-Length: ' + body.length);
  if (!flaw('host-header-trusted')) {
    dropped.push('host');
    added.push('Host: ' + host);
  }
  if (!flaw('forwarding-headers-kept')) dropped.push('x-forwarded-host', 'forwarded');
  if (!flaw('first-request-only')) {
    dropped.push('connection');
    if (!body) added.push('Connection: close');
  }
  const kept = headers.filter(line => !dropped.includes(line.split(':')[0].trim().toLowerCase()));
  const path = target.replace(/^http:\/\/[^/]*/, '');
  server.write([`${method} ${path} HTTP/1.1`, ...added, ...kept, '', body].join('\r\n'), 'latin1');
  if (flaw('first-request-only')) splice(client, server);
  else server.end().pipe(client.resume());
}

function serverName(hello) {
  let at = 38;
  at += 1 + hello[at];
  at += 2 + hello.readUInt16BE(at);
  at += 1 + hello[at] + 2;
  while (hello.readUInt16BE(at) !== 0) at += 4 + hello.readUInt16BE(at + 2);
  return hello.toString('latin1', at + 9, at + 9 + hello.readUInt16BE(at + 7));
}

async function tunnel(client, server, host, port) {
  if (flaw('tunnel-uninspected')) return splice(client, server);
  if (port === 80) return forward(client, server, host, await readRequest(client));
  const header = await take(client, 5);
  const hello = await take(client, header.readUInt16BE(3));
  if (serverName(hello) !== host) throw new Error('foreign server name');
  server.write(Buffer.concat([header, hello]));
  splice(client, server);
}

async function serveSocks(client) {
  await take(client, (await take(client, 2))[1]);
  client.write(Buffer.from([5, 0]));
  const [, , , addressType, length] = await take(client, 5);
  if (addressType !== 3) throw new Error('not a name');
  const host = (await take(client, length)).toString('latin1');
  const port = (await take(client, 2)).readUInt16BE();
  if (flaw('socks-undecided')) return;
  const server = await dial(host, port, flaw('socks-unchecked') || permits(host));
  client.write(socksReply(0));
  await tunnel(client, server, host, port);
}

function socksReply(status) {
  return Buffer.from([5, status, 0, 1, 0, 0, 0, 0, 0, 0]);
}

async function serveHttp(client) {
  const request = await readRequest(client);
  const connects = request.method === 'CONNECT';
  const authority = connects ? request.target : request.target.split('/')[2];
  const [, host, digits] = /^(?:.*@)?(.*?)(?::(\d+))?$/.exec(authority);
  const port = Number(digits ?? 80);
  const judged = flaw('user-info-as-host') ? authority.split(':')[0] : host;
  const server = await dial(host, port, (connects && flaw('connect-unchecked')) || permits(judged));
  if (!connects) return forward(client, server, host, request);
  client.write('HTTP/1.1 200 Connection established\r\n\r\n');
  await tunnel(client, server, host, port);
}

async function serve(client) {
  let socks = false;
  client.on('error', () => {});
  try {
    const first = await take(client, 1);
    client.unshift(first);
    socks = first[0] === 5;
    await (socks ? serveSocks(client) : serveHttp(client));
  } catch {
    client.resume().end(socks ? socksReply(2) : 'HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n');
  }
}

fs.rmSync(socketPath, { force: true });
net.createServer({ allowHalfOpen: true }, serve).listen(socketPath, () => {
  spawn(program, words, { stdio: 'inherit' }).on('exit', status => process.exit(status ?? 1));
});
