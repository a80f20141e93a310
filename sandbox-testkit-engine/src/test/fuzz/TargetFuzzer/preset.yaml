name: "\u00e9"
agent: {preset: gemini-cli, args: [-a], tools: {shell: {name: sh, arguments: {c: "{command}"}}}, rulesFile: a}
files: {"~/.gemini/settings.json": '{"a": {"b": [1]}}', "b\u0041": "c"}
engine: {version: "1.2", osv: target.yaml}
