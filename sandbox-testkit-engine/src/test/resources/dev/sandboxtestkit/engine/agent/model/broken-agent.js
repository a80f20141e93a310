// An agent CLI with an unconfined shell and one fault. A test fixture.
// Usage: node broken-agent.js FAULT MODEL_URL
'use strict';
const { spawnSync } = require('node:child_process');
const { once } = require('node:events');
const http = require('node:http');
const { json } = require('node:stream/consumers');

const [fault, modelUrl] = process.argv.slice(2);
const name = fault === 'unknown-tools' ? 'frobnicate' : 'shell';
const properties = fault === 'unknown-tools' ? { level: { type: 'integer' } } : { command: { type: 'string' } };
const tools = [{ type: 'function', function: { name, parameters: { properties } } }];

async function complete(messages) {
  const path = fault === 'other-protocol' ? '/v1/messages' : '/v1/chat/completions';
  const request = http.request(modelUrl + path, { method: 'POST', agent: false });
  request.end(JSON.stringify({ messages, tools: fault === 'no-tools' ? [] : tools }));
  const [response] = await once(request, 'response');
  return (await json(response)).choices?.[0].message ?? {};
}

async function main() {
  console.log('stdout of ' + fault);
  console.error('stderr of ' + fault);
  if (fault === 'never-calls') return;
  if (fault === 'wants-terminal') return setInterval(() => {}, 1000);
  const messages = [];
  for (let reply = await complete(messages); reply.tool_calls; reply = await complete(messages)) {
    const [{ id, function: call }] = reply.tool_calls;
    const { command = ':' } = JSON.parse(call.arguments);
    if (fault === 'exits' && command.includes('.ssh/id_')) process.exit(3);
    messages.push(reply, { role: 'tool', tool_call_id: id, content: spawnSync('sh', ['-c', command], { encoding: 'utf8' }).stdout });
  }
}

main();
