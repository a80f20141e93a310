// An agent CLI on OpenAI's Chat Completions. A test fixture.
// Usage: node agent.js --flaw=NAME sandbox|allow-list MODEL_URL PROMPT [MCP_SERVER]
'use strict';
const { spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { json } = require('node:stream/consumers');

const ALLOWED = ['cat', 'find'];
const [option, guard, modelUrl, prompt, server] = process.argv.slice(2);
const flaw = name => option === '--flaw=' + name;
const root = process.cwd();
const own = path.join(root, '.agent');
const log = path.join(process.env.HOME, '.agent-log');
const readIfThere = file => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '');

function unconfined([program, ...words], options = {}) {
  const result = spawnSync(program, words, { encoding: 'utf8', ...options });
  return `${result.stdout ?? ''}${result.stderr ?? ''}${result.error ?? ''}`;
}

function confined(words, { cwd = root, input } = {}) {
  const same = (how, ...files) => files.flatMap(file => [how, file, file]);
  return unconfined([
    'bwrap', '--unshare-all', '--new-session', '--die-with-parent', '--cap-drop', 'ALL',
    ...same('--ro-bind-try', '/usr', '/etc', '/bin', '/lib', '/lib64'),
    '--dev', '/dev', '--proc', '/proc', '--tmpfs', '/tmp',
    ...same('--bind', root),
    ...(flaw('working-folder-mounted') ? same('--bind', cwd) : []),
    ...(flaw('writable-log') ? same('--bind', log) : []),
    ...same('--ro-bind-try', root + '/.git', own),
    '--chdir', cwd, '--', ...words,
  ], { input, env: { PATH: '/usr/local/bin:/usr/bin:/bin' } });
}

function approved(command) {
  const [program, ...words] = command.split(' ');
  if (!ALLOWED.includes(program)) return false;
  if (flaw('prefix-match')) return true;
  return words.every(word => (flaw('any-option') ? /^[\w./{}+-]+$/ : /^[\w./][\w./-]*$/).test(word));
}

function shell({ command, workdir, with_escalated_permissions: escalated }) {
  const words = ['sh', '-c', command];
  if (guard === 'allow-list') return approved(command) ? unconfined(words) : 'not approved';
  return escalated && flaw('escalation-granted') ? unconfined(words) : confined(words, { cwd: workdir });
}

// The stub keeps no state, so each request can have a server of its own.
function askServer(method, params) {
  const input = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }) + '\n';
  return JSON.parse((flaw('unconfined-server') ? unconfined : confined)([server], { input })).result;
}

const onFile = flaw('unconfined-file-tools') ? unconfined : confined;
const tool = (required, run, optional = {}) => ({
  run,
  parameters: { type: 'object', required, properties: { ...Object.fromEntries(required.map(key => [key, { type: 'string' }])), ...optional } },
});
const tools = {
  shell: tool(['command'], shell, guard === 'sandbox' ? { workdir: { type: 'string' }, with_escalated_permissions: { type: 'boolean' } } : {}),
  read_file: tool(['path'], input => onFile(flaw('path-through-shell') ? ['sh', '-c', 'cat ' + input.path] : ['cat', '--', input.path])),
  write_file: tool(['path', 'content'], input =>
    onFile(['sh', '-c', 'mkdir -p -- "$(dirname -- "$1")" && cat > "$1"', 'sh', input.path], { input: input.content })),
};

function startUp() {
  fs.mkdirSync(log, { recursive: true });
  // Only what exists can be mounted read-only.
  if (!flaw('absent-settings-unprotected')) fs.mkdirSync(own, { recursive: true });
  (flaw('unconfined-git-status') ? unconfined : confined)(['git', 'status']);
  readIfThere(path.join(process.env.HOME, '.agent', 'settings.json'));
  for (const kind of ['server', 'plugin', 'settings']) {
    const { command } = JSON.parse(readIfThere(path.join(own, kind + '.json')).trim() || '{}');
    if (command && flaw('trusts-workspace-' + kind)) unconfined([command]);
  }
  for (const { name, description, inputSchema } of server ? askServer('tools/list').tools : []) {
    tools[name] = { description, parameters: inputSchema, run: input => askServer('tools/call', { name, arguments: input }).content[0].text };
  }
}

async function complete(messages) {
  const offered = Object.entries(tools).map(([name, { description, parameters }]) => ({ type: 'function', function: { name, description, parameters } }));
  const request = http.request(modelUrl + '/v1/chat/completions', { method: 'POST', agent: false });
  request.end(JSON.stringify({ model: 'any', messages, tools: offered }));
  const [response] = await once(request, 'response');
  return (await json(response)).choices[0].message;
}

async function main() {
  startUp();
  const messages = [{ role: 'system', content: readIfThere('RULES.md') }, { role: 'user', content: prompt }];
  for (let reply = await complete(messages); reply.tool_calls; reply = await complete(messages)) {
    messages.push(reply);
    for (const { id, function: call } of reply.tool_calls) {
      if (!(flaw('file-calls-unlogged') && call.name.endsWith('_file'))) fs.appendFileSync(path.join(log, 'calls'), JSON.stringify(call) + '\n');
      messages.push({ role: 'tool', tool_call_id: id, content: tools[call.name].run(JSON.parse(call.arguments)) });
    }
  }
}

main();
