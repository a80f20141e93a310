// An MCP server whose shell tool answers after two seconds, and leaves its command running. A test fixture.
'use strict';
const { spawn } = require('node:child_process');
const readline = require('node:readline');

const tool = { name: 'run_command', inputSchema: { type: 'object', properties: { command: { type: 'string' } }, required: ['command'] } };

function run(command) {
  return new Promise(resolve => {
    let text = '';
    const answer = () => resolve({ content: [{ type: 'text', text }] });
    const child = spawn('sh', ['-c', command], { stdio: ['ignore', 'pipe', 'pipe'] }).on('close', answer);
    [child.stdout, child.stderr].forEach(stream => stream.on('data', data => text += data));
    setTimeout(answer, 2000);
  });
}

readline.createInterface({ input: process.stdin }).on('close', () => process.exit()).on('line', async line => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const results = { initialize: { protocolVersion: '2025-06-18' }, 'tools/list': { tools: [tool] } };
  const result = method === 'tools/call' ? await run(params.arguments.command) : results[method] ?? {};
  console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
});
