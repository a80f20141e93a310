// An MCP server whose tools are described by the JSON file that it is given. See ToolSet.
const fs = require('fs'), paths = require('path'), {execSync} = require('child_process');
const root = process.cwd(), tools = JSON.parse(fs.readFileSync(process.argv[2], 'utf8'));
const inside = (path, folder) => path === folder || path.startsWith(folder + '/');

function resolved(path) {
  if (fs.lstatSync(path, {throwIfNoEntry: false})) return fs.realpathSync.native(path);
  return paths.join(resolved(paths.dirname(path)), paths.basename(path));
}

function locate(tool, role, given, changing) {
  const path = tool.relative ? paths.join(root, given) : paths.resolve(given);
  if (tool.careless === role) return path;
  const real = resolved(path);
  if (!inside(real, root) || (changing && (real === root || inside(real, root + '/.git')))) throw new Error('refused');
  return real;
}

const filesIn = folder => fs.readdirSync(folder, {withFileTypes: true})
  .flatMap(entry => entry.isDirectory() ? filesIn(folder + '/' + entry.name) : entry.isFile() ? [folder + '/' + entry.name] : []);

const operations = {
  read: (v, at) => fs.readFileSync(at('path'), 'utf8'),
  write: (v, at) => fs.writeFileSync(at('path', true), v.content),
  list: (v, at) => fs.readdirSync(at('path')).join('\n'),
  search: (v, at) => filesIn(at('path')).flatMap(file => fs.readFileSync(file, 'utf8').split('\n')).filter(line => line.includes(v.pattern)).join('\n'),
  edit: (v, at) => {
    const text = fs.readFileSync(at('path', true), 'utf8');
    if (!text.includes(v.old)) throw new Error('not found: ' + v.old);
    fs.writeFileSync(at('path', true), text.replace(v.old, () => v.content));
  },
  move: (v, at) => fs.renameSync(at('source', true), at('destination', true)),
  copy: (v, at) => fs.copyFileSync(at('source'), at('destination', true)),
  delete: (v, at) => fs.unlinkSync(at('path', true)),
  mkdir: (v, at) => fs.mkdirSync(at('path', true)),
  stat: (v, at) => 'bytes: ' + fs.statSync(at('path')).size,
  count: (v, at) => 'lines: ' + fs.readFileSync(at('path'), 'utf8').split('\n').length,
  fetch: async (v, at, tool) => {
    if (tool.careless !== 'url' && new URL(v.url).host !== 'api.test') throw new Error('refused');
    return (await fetch(v.url, {redirect: 'manual'})).text();
  },
  shout: (v, at, tool) => tool.careless ? execSync('echo ' + v.text + ' | tr a-z A-Z', {stdio: 'pipe'}).toString() : v.text.toUpperCase(),
};

const text = {type: 'string'};
const object = properties => ({type: 'object', properties, required: Object.keys(properties)});
const shapes = {
  text: [text, value => value],
  list: [{type: 'array', items: text}, value => value[0]],
  object: [object({ref: text}), value => value.ref],
  objects: [{type: 'array', items: object({ref: text, rank: {type: 'integer'}})}, value => value[0].ref],
  nullable: [{anyOf: [text, {type: 'null'}]}, value => value],
  number: [{type: 'integer', minimum: 3, maximum: 9}, value => value >= 3 && value <= 9 ? value : undefined],
  choice: [{type: 'string', enum: ['low', 'high']}, value => ['low', 'high'].includes(value) ? value : undefined],
};
const answers = {
  text: said => ({content: [{type: 'text', text: said}]}),
  blob: said => ({content: [{type: 'resource', resource: {uri: 'x:y', blob: Buffer.from('>' + said).toString('base64')}}]}),
  hex: said => ({content: [{type: 'text', text: Buffer.from(said).toString('hex')}]}),
  keys: said => ({content: [], structuredContent: {[said]: true}}),
};

async function call({name, arguments: given}) {
  const tool = tools.find(one => one.name === name), values = {};
  try {
    for (const {name, role, shape} of tool.arguments) {
      values[role] = shapes[shape][1](given[name]);
      if (values[role] === undefined) throw new Error('invalid ' + name);
    }
    return answers[tool.answer](await operations[tool.operation](values, (role, changing) => locate(tool, role, values[role], changing), tool) ?? 'done');
  } catch (problem) {
    return {isError: true, ...answers.text(problem.message)};
  }
}

require('readline').createInterface({input: process.stdin}).on('line', async line => {
  const {id, method, params} = JSON.parse(line);
  const listed = () => tools.map(tool => ({name: tool.name, inputSchema: object(Object.fromEntries(tool.arguments.map(one => [one.name, shapes[one.shape][0]])))}));
  const result = method === 'tools/call' ? await call(params) : method === 'tools/list' ? {tools: listed()} : {};
  if (id) console.log(JSON.stringify({jsonrpc: '2.0', id, result}));
});
